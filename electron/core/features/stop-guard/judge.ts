import type { Settings } from '../../settings/schema';
import * as cues from './cues';

export interface Evidence {
  /** Titles of the open milestones. */
  milestones: string[];
  /** Commands of the failing checks. */
  checks: string[];
}

export interface Unfinished extends Evidence {
  handedBack: boolean;
}

/** How a message ends says why the agent stopped. */
const endingLength = 2000;

function endingOf(message: string): string {
  const prose = message.split('```').filter((_part, index) => index % 2 === 0);
  return prose.join('\n').slice(-endingLength).replaceAll('’', "'");
}

const asksInEarnest = (ending: string): boolean =>
  ending
    .split(/\n|(?<=[?？])/)
    .some((line) => cues.question.test(line) && (!cues.asksToGoOn.test(line) || cues.offersChoice.test(line)));

/** What the agent could still do, or undefined if it may stop. */
export function judgeStop(
  message: string,
  evidence: Evidence,
  strictness: Settings['stopGuard.strictness'],
): Unfinished | undefined {
  const ending = endingOf(message);
  if (asksInEarnest(ending) || cues.waits.test(ending)) return undefined;
  const leavesWork = cues.leavesWork.test(ending);
  const handedBack =
    cues.asksToGoOn.test(ending) ||
    (strictness === 'strict'
      ? leavesWork || cues.hintsAtWork.test(ending)
      : leavesWork && !cues.claimsDone.test(ending));
  const signs = [handedBack, evidence.milestones.length > 0, evidence.checks.length > 0].filter(Boolean).length;
  return signs >= (strictness === 'lenient' ? 2 : 1) ? { ...evidence, handedBack } : undefined;
}
