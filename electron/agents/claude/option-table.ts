/** One of the user's arguments as the client reads it: an option with its values, or, with no name, a prompt. */
export interface Argument {
  name?: string;
  value?: string;
  words: string[];
}

const namesIn = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

const switches = namesIn(`
  --allow-account-switch --allow-dangerously-skip-permissions --ax-screen-reader --background --bare --bg --brief
  --chrome --continue --dangerously-skip-permissions --debug-to-stderr --desktop --disable-slash-commands
  --enable-auto-mode --exclude-dynamic-system-prompt-sections --fork-session --forward-subagent-text --help --ide
  --include-hook-events --include-partial-messages --init --init-only --maintenance --mcp-debug --no-chrome
  --no-session-persistence --print --replay-user-messages --restricted --safe-mode --strict-mcp-config --tmux
  --verbose --version -c -h -p -v`);

const withList = namesIn(`
  --add-dir --allowed-tools --allowedTools --betas --channels --dangerously-load-development-channels
  --disallowed-tools --disallowedTools --file --mcp-config --tools`);

/** These take the next word whatever it looks like. Any other option takes one that is no option. */
const withFreeText = namesIn('--append-system-prompt --name --prefill --system-prompt -n');

const isOption = (word: string): boolean => word.length > 1 && word.startsWith('-');

function valueCount(name: string, following: string[]): number {
  const firstOption = following.findIndex(isOption);
  const plain = firstOption < 0 ? following.length : firstOption;
  if (switches.has(name)) return 0;
  if (withList.has(name)) return plain;
  return Math.min(1, withFreeText.has(name) ? following.length : plain);
}

/** `--name=value` and `-nvalue` hold their value. */
function splitInline(word: string): [name: string, value?: string] {
  const [, name = word, value] = /^(--[^=]+)=(.*)$/s.exec(word) ?? /^(-[dnrw])(.+)$/s.exec(word) ?? [];
  return [name, value];
}

export function parseArguments(args: string[]): Argument[] {
  const parsed: Argument[] = [];
  const left = [...args];
  for (let word = left.shift(); word !== undefined; word = left.shift()) {
    if (word === '--') {
      // The `--` goes, or Sentinel's own options would be prompts too. A space keeps a prompt from being an option.
      return [...parsed, ...left.map((text) => ({ words: [isOption(text) ? ` ${text}` : text] }))];
    }
    if (isOption(word)) {
      const [name, inline] = splitInline(word);
      const values = inline === undefined ? left.splice(0, valueCount(name, left)) : [];
      parsed.push({ name, value: inline ?? values[0], words: [word, ...values] });
    } else {
      parsed.push({ words: [word] });
    }
  }
  return parsed;
}

/** Prompts go first, where no option can take them for its value. */
export const spell = (parsed: Argument[]): string[] =>
  [...parsed.filter(({ name }) => !name), ...parsed.filter(({ name }) => name)].flatMap(({ words }) => words);
