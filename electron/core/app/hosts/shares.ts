import type { Spending } from '../../features/budget/state';
import { hour } from '../../format';
import type { Settings } from '../../settings/schema';

declare module '../commands' {
  interface AppCommands {
    /** What this machine's runs have spent of the shared budget. */
    'budget.own'(input: object): Spending;
  }
}

declare module '../../engine/types' {
  interface World {
    /** What counts against the shared budget besides: other machines' spending, and what is set aside for them. */
    spentElsewhere: Spending | undefined;
  }
}

export interface Machine {
  /** For one that is cut off, the most that it may have spent. */
  spent: Spending;
  isCutOff: boolean;
  openRuns: number;
}

export interface Share {
  /** What to count on top of its own spending while it is linked. */
  elsewhere: Spending;
  /** The same once it is cut off: all of the budget but its own part. */
  whenCutOff: Spending;
  /** What it may then reach. */
  ceiling: Spending;
}

const byFigure = (amount: (figure: keyof Spending) => number): Spending => ({
  usd: amount('usd'),
  workedMs: amount('workedMs'),
  handoffs: amount('handoffs'),
});

export const nothingSpent = byFigure(() => 0);
export const plus = (a: Spending, b = nothingSpent): Spending => byFigure((figure) => a[figure] + b[figure]);

/** A machine with no run keeps a little, for one that is started there. */
const weightOf = ({ isCutOff, openRuns }: Machine): number => (isCutOff ? 0 : openRuns || 0.05);

/** What is left is divided by open runs, so that the machines together keep the limits, whichever is cut off. */
export function shareFor(machine: Machine, others: Machine[], settings: Settings): Share {
  const hours = settings['budget.all.hours'];
  const limits = {
    usd: settings['budget.all.usd'],
    workedMs: hours === null ? null : hours * hour,
    handoffs: settings['budget.all.handoffs'],
  };
  const elsewhere = others.reduce((sum, { spent }) => plus(sum, spent), nothingSpent);
  const part = weightOf(machine) / others.reduce((sum, other) => sum + weightOf(other), weightOf(machine));
  const left = byFigure((figure) => Math.max(0, (limits[figure] ?? 0) - elsewhere[figure] - machine.spent[figure]));
  const own = byFigure((figure) => (figure === 'handoffs' ? Math.floor(left[figure] * part) : left[figure] * part));
  return {
    elsewhere,
    whenCutOff: byFigure((figure) => elsewhere[figure] + left[figure] - own[figure]),
    ceiling: plus(machine.spent, own),
  };
}
