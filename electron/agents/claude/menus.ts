import { second } from '@core/format';
import type { Host } from '../../host/host';
import type { RunHandle } from '../../host/run-handle';
import type { Screen } from '../../terminal/mirror';
import { readPromptBox } from './prompt-box';

const lookEveryMs = 500;
const userPause = 10 * second;
const escapeKey = '\x1b';

/** An option of the menu at a usage limit, and of the one at a costly resume. Esc chooses nothing in either. */
const knownOption =
  /^[\s❯]*\d\. (?:Stop and wait for limit to reset|Wait here, then continue|Resume full session as-is)/;

export const showsIdleMenu = (screen: Screen): boolean =>
  screen.lines.some((line) => knownOption.test(line)) &&
  screen.lines.some((line) => /esc to cancel/i.test(line)) &&
  readPromptBox(screen) === undefined;

/** The client opens these menus by itself, and a prompt or a command waits behind them for ever. */
export async function closingMenus<Result>(run: RunHandle, act: () => Promise<Result>): Promise<Result> {
  const { launchId } = run.state.process;
  const look = async (): Promise<void> => {
    const { terminal, state } = run;
    if (state.process.launchId !== launchId) return clearInterval(timer);
    if (!terminal || state.turn.current || Date.now() - terminal.lastTypedAt < userPause) return;
    if (showsIdleMenu(await terminal.screen())) terminal.write(escapeKey);
  };
  const timer = setInterval(() => void look(), lookEveryMs).unref();
  try {
    return await act();
  } finally {
    clearInterval(timer);
  }
}

function readForm(screen: Screen): { server: string; message: string } | undefined {
  const [, server, message] =
    /^\s*MCP server “(.*)” requests your input\s+(.*)[^]*esc to cancel/im.exec(screen.lines.join('\n')) ?? [];
  return server && message && !readPromptBox(screen) ? { server, message: message.trim() } : undefined;
}

/** No hook can answer a form that is open already. Esc cancels it, and the turn goes on. */
export function cancelFormOnceAway(run: RunHandle, host: Host): void {
  const look = async (): Promise<void> => {
    const { terminal, state } = run;
    if (!state.dialogs.inputNeeded) return;
    const isUnattended = terminal && host.world.state.away && Date.now() - terminal.lastTypedAt >= userPause;
    const form = isUnattended && readForm(await terminal.screen());
    if (!form) return lookAgain();
    terminal.write(escapeKey);
    run.dispatch({ type: 'form.cancelled', ...form });
  };
  const lookAgain = (): void => {
    setTimeout(() => void look(), lookEveryMs).unref();
  };
  lookAgain();
}
