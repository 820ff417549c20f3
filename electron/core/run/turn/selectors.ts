import type { Run } from '../../engine/types';

/** The agent sits at its prompt, as far as its hooks tell. */
export const isIdle = (run: Run): boolean =>
  run.process.phase === 'running' &&
  run.turn.current === undefined &&
  !Object.values(run.gates).some(({ request }) => request.type === 'prompt.submitted');

/** The gate of a stop that the user's own hooks have yet to let stand. */
export const awaitedStop = ({ turn }: Run): string | undefined =>
  turn.current ? turn.current.ending?.gate : turn.unconfirmedEnd;

export const finiteBackground = (run: Run): Run['turn']['background'] =>
  run.turn.background.filter(({ endless }) => !endless);
