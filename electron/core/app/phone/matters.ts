import { describeGauge, isShared } from '../../features/budget/gauges';
import { budgetId, stopTitle } from '../../features/budget/words';
import { phrase } from '../../phrase';
import { runTitle } from '../../run/identity/names';
import { askingOf, isBlocking, type Question } from '../../run/inbox/feature';
import type { RunView } from '../run-view';

/** One thing that needs the user: an asking of the inbox, or a state that a run does not leave by itself. */
export interface Matter extends Pick<Question, 'kind' | 'title' | 'detail' | 'quote' | 'options'> {
  /** The same for as long as the matter lasts, through restarts too. */
  key: string;
  runId: string;
  /** The run's name, project and branch. */
  origin: string;
  asking?: string;
  holdsRunUp: boolean;
}

type Standstill = Pick<Matter, 'key' | 'title' | 'detail'>;

/** A budget that asks is in the inbox. One that all runs share is one matter, and a stop time is no news. */
function spentBudget({ id, budget: { stop }, inbox, turn }: RunView): Standstill | undefined {
  const isAsked = inbox.items.some((item) => item.id === budgetId);
  if (stop?.step !== 'halted' || stop.answered || isAsked || turn.current) return undefined;
  const { gauge } = stop;
  if (gauge.unit === 'time') return undefined;
  const key = `${isShared(gauge) ? 'all' : id}/${gauge.key}`;
  return { key, title: stopTitle(gauge), detail: describeGauge(gauge) };
}

function stoppedAgent({ id, process }: RunView): Standstill | undefined {
  const { phase, failure, crashes, endedAt, restartAt, launchId } = process;
  const key = `${id}/stopped/${launchId}`;
  if (phase === 'interrupted') return { key, title: phrase('Interrupted, and waiting to be resumed') };
  if (phase !== 'exited' || restartAt !== undefined) return undefined;
  if (failure) return { key, title: failure };
  return endedAt && crashes.at(-1) === endedAt ? { key, title: phrase('The agent crashed') } : undefined;
}

const standstills = [spentBudget, stoppedAgent];

function mattersOf(run: RunView): Matter[] {
  const about = () => ({ runId: run.id, origin: runTitle(run) });
  // What Sentinel answers by itself for a user who is away is not worth a message.
  const questions = run.inbox.items
    .filter(({ unattended }) => !unattended)
    .map((item): Matter => {
      const { kind, title, detail, quote, options } = item;
      const asking = askingOf(item);
      const key = `${run.id}/${asking}`;
      return { ...about(), key, asking, kind, title, detail, quote, options, holdsRunUp: isBlocking(item) };
    });
  const states = standstills
    .flatMap((find) => find(run) ?? [])
    .map((state): Matter => ({ ...about(), ...state, kind: 'attention', options: [], holdsRunUp: false }));
  return [...questions, ...states];
}

const urgency = ({ holdsRunUp, options }: Matter): number => Number(holdsRunUp) * 2 + Number(options.length > 0);

/** What holds a run up comes first, and then what can be answered. */
export const mattersIn = (runs: readonly RunView[]): Matter[] =>
  [...new Map(runs.flatMap(mattersOf).map((matter) => [matter.key, matter])).values()].toSorted(
    (a, b) => urgency(b) - urgency(a),
  );
