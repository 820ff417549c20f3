import { second } from '../../format';

export interface Circumstances {
  /** Some run is at work, and there is a ceiling to keep. */
  working: boolean;
  /** A window is in view. */
  watched: boolean;
  /** So is the gauge, which alone shows what each run takes. */
  gaugeShown: boolean;
  underPressure: boolean;
  heavyCommands: boolean;
  reduced: boolean;
  /** Whether a reading starts programs, as it does on macOS and Windows. */
  costly: boolean;
}

/** Milliseconds between two readings of the machine, and between two listings of its processes, which cost far more. */
export function paceOf(circumstances: Circumstances) {
  const { working, watched, gaugeShown, underPressure, heavyCommands, reduced, costly } = circumstances;
  const followingJobs = heavyCommands && (gaugeShown || underPressure);
  const unit = second * (reduced ? 3 : 1) * (costly ? 2 : 1);
  const whileWatched = gaugeShown || underPressure ? 10 : 30;
  const reading = working ? 3 : watched ? whileWatched : 60;
  const listing = followingJobs ? 5 : !gaugeShown ? Infinity : working ? 15 : 60;
  return { reading: reading * unit, listing: listing * unit };
}
