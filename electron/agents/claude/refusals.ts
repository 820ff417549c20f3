import type { LaunchRefusal } from '@core/run/process/refusals';
import type { RunHandle } from '../../host/run-handle';

const wordings: [LaunchRefusal, string][] = [
  ['sideloading', '(disableSideloadFlags)'],
  ['managed-mcp', 'when an enterprise MCP config is present'],
  ['untrusted-worktree', 'Workspace trust not yet accepted'],
];

/** The terminal may have broken a line anywhere. */
const unspaced = (text: string): string => text.replaceAll(/\s/g, '');

/** The words of one that is `known` are left from an earlier launch, or are about the user's own arguments. */
export function refusalIn(lines: string[], known: LaunchRefusal[] = []): LaunchRefusal | undefined {
  const text = unspaced(lines.join(''));
  return wordings.find(([refusal, words]) => !known.includes(refusal) && text.includes(unspaced(words)))?.[0];
}

/**
 * Calls `exited`, after reading why a client that never started has exited. A policy can come from a server or from
 * device management, so no file tells beforehand.
 */
export function explainExit(run: RunHandle, code: number | undefined, exited: () => void): void {
  const { phase, target, refusals } = run.state.process;
  if (!code || phase !== 'starting' || target.agent !== 'claude' || !run.terminal) return exited();
  void run.terminal
    .screen()
    .then(({ lines }) => {
      const refusal = refusalIn(lines, refusals);
      if (refusal) run.dispatch({ type: 'launch.refused', refusal });
    })
    .finally(exited);
}
