import { setTimeout as sleep } from 'node:timers/promises';
import { awaitedStop } from '@core/run/turn/selectors';
import { currentContext } from '@core/run/usage/selectors';
import type { RunHandle } from '../../host/run-handle';
import { readNewLines, readTail, readTailText } from '../../system/file-tail';

const lookEveryMs = 50;
const roundBytes = 64 * 1024;
const maxBytes = 4 * 1024 * 1024;

/**
 * Whether what a transcript `gained` since a Stop shows that no hook kept the turn going. It can begin with the late end
 * of an earlier round, whose feedback came `before`.
 */
export function showsTurnOver(gained: string, before = ''): boolean {
  if (gained.includes('"subtype":"turn_duration"')) return true;
  const lines = (before + gained).split('\n');
  const isSummary = (line: string): boolean => line.includes('"subtype":"stop_hook_summary"');
  if (!isSummary(gained)) return false;
  const end = lines.findLastIndex(isSummary);
  const summary = lines[end] ?? '';
  if (summary.includes('"preventedContinuation":true')) return true;
  const round = lines.slice(lines.slice(0, end).findLastIndex(isSummary) + 1, end);
  const wasFedBack = round.some((line) => line.includes('"content":"Stop hook feedback:'));
  return !wasFedBack && !summary.includes('"hookAdditionalContext":["');
}

/**
 * Without the bridge, only the transcript tells what the other Stop hooks made of a turn. Call it before the Stop is
 * answered, and its result after.
 */
export function watchStopHooks(run: RunHandle): () => Promise<void> {
  const path = currentContext(run.state)?.transcript ?? '';
  let offset = readTail(path, 0, 0).start;
  const before = readTailText(path, roundBytes);
  return async () => {
    const awaited = awaitedStop(run.state);
    let text = '';
    while (awaited !== undefined && awaitedStop(run.state) === awaited) {
      const added = readNewLines(path, offset, maxBytes);
      [text, offset] = [text + added.text, added.end];
      if (added.text && showsTurnOver(text, before)) return run.dispatch({ type: 'turn.over' });
      await sleep(lookEveryMs, undefined, { ref: false });
    }
  };
}
