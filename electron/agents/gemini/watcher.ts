import { join } from 'node:path';
import { setInterval as every } from 'node:timers/promises';
import { withoutMentions } from '@core/prompts/cascade';
import { asPlainText } from '@core/prompts/turn';
import type { LaunchSite } from '../agent';
import { geminiHome } from '../place';
import type { Conversation } from './conversation';
import { readIdlePrompt, readModelDialog, typePrompt } from './screen';
import { findTranscript } from './transcript';

const lookEveryMs = 500;
/** The prompt can look idle for a moment between two requests of a turn. */
const idleLooks = 8;

/**
 * Reads from the screen what no hook tells: that a turn was interrupted, or is stuck on a model. Given `unhooked`, the
 * session that runs without hooks, it also reads the start, the prompts and the turns' ends.
 */
export async function watchScreen(
  site: LaunchSite,
  conversation: Conversation,
  signal: AbortSignal,
  unhooked?: string,
): Promise<void> {
  const { run, request, env } = site;
  const terminal = run.ensureTerminal();
  /** What would have ridden on a hook. It is typed when the turn is over. */
  const owed: string[] = [];
  let idleFor = 0;
  let isTyping = false;

  async function standInForHooks(sessionId: string): Promise<void> {
    if (!conversation.hasStarted && readIdlePrompt(await terminal.screen())) {
      const transcript = findTranscript(join(geminiHome(env), '.gemini'), sessionId);
      if (transcript)
        conversation.start(sessionId, request.resume?.sessionId === sessionId ? 'resume' : 'startup', transcript);
    }
    conversation.catchUp((text) => {
      const prompt = conversation.prompted(text);
      if (prompt) void site.decide(prompt).then(({ context }) => owed.push(...context));
    });
  }

  async function endTurn(): Promise<void> {
    const ending = conversation.ended();
    if (!ending) return;
    const added = owed.length > 0 ? owed.splice(0) : (await site.decide(ending)).context;
    if (added.length === 0) return;
    const text = withoutMentions(asPlainText(added.join('\n\n')));
    conversation.sequel.expect(ending.gate, text);
    isTyping = true;
    const isWanted = (): boolean => !signal.aborted && conversation.sequel.isExpected(ending.gate);
    void typePrompt(terminal, text, isWanted).finally(() => (isTyping = false));
  }

  for await (const _ of every(lookEveryMs)) {
    if (signal.aborted) return;
    if (unhooked) await standInForHooks(unhooked);
    else if (run.state.turn.current) conversation.catchUp();
    const screen = run.state.turn.current && Object.keys(run.state.gates).length === 0 && (await terminal.screen());
    idleFor = screen && readIdlePrompt(screen) && !isTyping ? idleFor + 1 : 0;
    const message = screen && readModelDialog(screen);
    if (message) run.dispatch({ type: 'turn.failed', error: 'unknown', message });
    else if (idleFor === idleLooks) await endTurn();
  }
}
