import { clockTime, nextTime, nightValues, readTerms } from '@core/app/night/terms';
import type { EndedNight, Night, NightRequest, NightTerms } from '@core/app/night/types';
import { minute, second } from '@core/format';
import { phrase, Refusal } from '@core/phrase';
import { noRunStarts } from '@core/settings/layers';
import type { Undo } from '@core/settings/undo';
import { z } from 'zod';
import { causeOf } from '../../store/trouble';
import type { Service } from '../service';

const storedNight = z.object({
  since: z.number(),
  until: z.number().optional(),
  usd: z.number().optional(),
  /** What the shared budget had counted when the night began. */
  countedUsd: z.number(),
  undo: z.record(z.string(), z.object({ before: z.unknown().optional(), after: z.unknown().optional() })),
});
type StoredNight = z.output<typeof storedNight>;

const request = z.object({ until: z.string().optional(), usd: z.string().optional() });
/** Timers stand still while a laptop sleeps, so the clock is looked at instead. */
const lookEvery = 5 * second;
/** Past the stop time, runs keep the permit this long to finish their step and write their notes. */
const finishesWithin = 10 * minute;

const published = ({ since, until, usd }: Night): Night => ({ since, until, usd });

/** One undo for two changes in a row. */
const joined = (first: Undo, next: Undo): Undo => ({
  ...first,
  ...Object.fromEntries(
    Object.entries(next).map(([key, change]) => {
      const earlier = first[key];
      return [key, earlier && earlier.after === change.before ? { ...earlier, after: change.after } : change];
    }),
  ),
});

export const nightService: Service = (host) => {
  const { commands, runs, settings, world } = host;
  const document = host.store.document('night', z.object({ night: storedNight.optional() }), {});
  let timer: NodeJS.Timeout | undefined;

  function publish(): void {
    const { night } = document.value;
    world.set('night', night ? published(night) : null);
    clearInterval(timer);
    if (night) timer = setInterval(lookAtClock, lookEvery);
  }

  function save(night?: StoredNight): void {
    document.save({ night });
    publish();
  }

  /** The night ends when the runs stop, whoever set that time. */
  function stopTime(known?: number): number | undefined {
    const time = settings.for()['budget.all.stopBy'];
    if (time === null) return undefined;
    return known !== undefined && clockTime(known) === time ? known : nextTime(time, Date.now());
  }

  function termsFor(input: NightRequest): NightTerms {
    const [unreadable] = settings.layers.unreadable ?? [];
    if (unreadable) throw new Refusal(noRunStarts(unreadable.cause));
    const { night } = document.value;
    return readTerms(input, { until: stopTime(night?.until), usd: night?.usd }, Date.now());
  }

  function start(input: NightRequest): Night {
    const terms = termsFor(input);
    const begun = { since: Date.now(), countedUsd: world.state.sharedSpending?.usd ?? 0, undo: {} };
    const before: StoredNight = document.value.night ?? begun;
    // A store that cannot keep the way back refuses here, with the settings untouched.
    document.save(document.value);
    const values = nightValues(terms, settings.layers, before.countedUsd);
    const undo = joined(before.undo, settings.applyValues(values));
    const lifted = Object.entries(undo).filter(([key]) => key.startsWith('budget.') && !(key in values));
    settings.takeBack(Object.fromEntries(lifted));
    const night = { ...before, usd: terms.usd, until: stopTime(terms.until), undo };
    save(night);
    return published(night);
  }

  function end(night: StoredNight, by: EndedNight['by']): void {
    // Lifting the night's limits must not set the runs that they stopped spending again.
    for (const run of runs.list()) run.dispatch({ type: 'budget.keepStop' });
    settings.takeBack(night.undo);
    save();
    host.alerts.emit('nightEnded', { ...published(night), endedAt: Date.now(), by });
    if (by === 'user') return;
    host.alerts.emit('raised', {
      kind: 'report',
      title: phrase('The night is over'),
      body: phrase('Your settings are back. The report says what was done.'),
      route: { section: 'report' },
    });
  }

  function followClock(night: StoredNight): void {
    const until = stopTime(night.until);
    if (until !== night.until) return save({ ...night, until });
    if (until === undefined || Date.now() < until) return;
    runs.tick();
    const isFinishing = runs.list().some(({ state }) => state.budget.stop?.step === 'finishing');
    if (!isFinishing || Date.now() >= until + finishesWithin) end(night, 'time');
  }

  function lookAtClock(): void {
    try {
      if (document.value.night) followClock(document.value.night);
      host.problems.clear('night');
    } catch (error) {
      const cause = error instanceof Refusal ? error.reason : causeOf(error);
      host.problems.report('night', phrase('The night could not be ended: {{cause}}', { cause }));
    }
  }

  commands.add('night.terms', { input: request, cli: true }, termsFor);
  commands.add('night.start', { input: request, cli: true }, start);
  commands.add('night.end', { input: z.object({}), cli: true }, () => {
    const { night } = document.value;
    if (night) end(night, 'user');
    return night !== undefined;
  });
  publish();
  host.onClose(() => clearInterval(timer));
};
