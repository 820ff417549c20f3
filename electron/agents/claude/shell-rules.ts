import type { ClassifiedCall } from '@core/run/agent/events';

/** The command patterns in permission rules such as `Bash(git push *)`. A bare `Bash` matches all. */
export const shellPatterns = (rules: string[]): string[] =>
  rules.flatMap((rule) => {
    const match = /^Bash(?:\((.*)\))?$/s.exec(rule.trim());
    return match ? [match[1] ?? '*'] : [];
  });

/** The rules after `--disallowedTools` in the user's arguments. */
export function disallowedIn(args: string[]): string[] {
  const lists = args.join('\0').matchAll(/--disallowed-?tools[=\0](.*?)(?=\0-|$)/gis);
  return [...lists].flatMap(([, list = '']) => list.match(/\w+(\([^)]*\))?/g) ?? []);
}

function matcher(pattern: string): RegExp {
  const [, stem = '', takesMore] = /^(.*?)([: ]\*)?$/s.exec(pattern.trim()) ?? [];
  const pieces = stem.split('*').map((piece) => piece.replaceAll(/[^\w\s]/g, '\\$&'));
  return new RegExp(`(^|\\s)${pieces.join('.*')}${takesMore ? '(\\s|$)' : '$'}`, 's');
}

/** Errs towards yes: a pattern may match after any wrapper, and a command that cannot be read matches all. */
export function mayMatch(patterns: string[], { action, classification: { commands } }: ClassifiedCall): boolean {
  if (action.kind !== 'shell' || patterns.length === 0) return false;
  if (!commands) return true;
  const lines = [action.command, ...commands.map(({ words }) => words.join(' '))];
  return patterns.map(matcher).some((pattern) => lines.some((line) => pattern.test(line)));
}
