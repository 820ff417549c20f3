import type { Run } from '../../engine/types';

/** The agent sits at its prompt, as far as its hooks tell. */
export const isIdle = (run: Run): boolean =>
  run.process.phase === 'running' &&
  run.turn.current === undefined &&
  !Object.values(run.gates).some(({ request }) => request.type === 'prompt.submitted');

export const finiteBackground = (run: Run): Run['turn']['background'] =>
  run.turn.background.filter(({ endless }) => !endless);
