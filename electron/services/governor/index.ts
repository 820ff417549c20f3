import { historySpan, type LoadFigures, type Reading, type Sample } from '@core/features/load/figures';
import { paceOf } from '@core/features/load/pace';
import { calm, ceilingsOf, follow, overIn } from '@core/features/load/pressure';
import { admit, type Claim, lineOf, slotsInUse } from '@core/features/load/slots';
import { second } from '@core/format';
import { isLive } from '@core/run/process/feature';
import { z } from 'zod';
import type { Host } from '../../host/host';
import { coalesce } from '../../system/coalesce';
import { machineSampler } from '../../system/sampler';
import { Chores } from '../chores';
import type { Service } from '../service';
import { JobProcesses } from './jobs';
import { pressureNotices } from './notices';

/** The first reading waits until the launch is over, and the second, which is the first with a CPU figure, follows as soon. */
const firstReadingsAfter = 2 * second;
/** Changes are gathered for this long, off the path of any hook. A job that finds a free slot waits no longer. */
const gatherMs = 100;

class Governor {
  readonly jobs: JobProcesses;
  readonly #read = machineSampler();
  readonly #announce;
  readonly #chores: Chores;
  #history: Sample[] = [];
  #reading?: Reading;
  #trend = calm;
  #readAt = Date.now();
  #listedAt = 0;
  /** A gauge in view asks for the history after each reading, and so is known without being tracked. */
  #gauge: 'asked' | 'due to ask' | 'gone' = 'gone';
  #timer?: NodeJS.Timeout;
  #phase: 'resting' | 'sampling' | 'closed' = 'resting';

  constructor(private readonly host: Host) {
    this.jobs = new JobProcesses(host);
    this.#announce = pressureNotices(host);
    this.#chores = Chores.of(host);
  }

  /** Brings the slots, the windows and the pace of sampling in line with the runs as they are now. */
  update(): void {
    const { runs, world, settings } = this.host;
    const ceilings = ceilingsOf(settings.for());
    if (!ceilings) this.#trend = calm;
    world.set('pressure', overIn(this.#trend));
    this.#chores.endWaits();
    const ofChores = this.#chores.claims();
    for (const { claim, job } of admit([...this.#claims(), ...ofChores], ceilings?.heavyJobs ?? Infinity)) {
      if (ofChores.includes(claim)) this.#chores.start(job.id);
      else runs.find(claim.runId)?.dispatch({ type: 'slot.granted', jobId: job.id });
    }
    if (world.state.isWatched) world.set('load', this.#figures());

    if (this.#phase !== 'resting') return;
    const interval = this.#history.length < 2 ? firstReadingsAfter : this.#pace().reading;
    const dueIn = Math.max(this.#readAt + interval - Date.now(), 0);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#step(), Math.min(interval, dueIn));
  }

  historyForGauge(): Sample[] {
    const hasAppeared = this.#gauge === 'gone';
    this.#gauge = 'asked';
    if (hasAppeared && this.#isListingDue()) {
      this.jobs.census.forgetCpu();
      void this.#reviewProcesses().then(() => this.update());
    }
    return this.#history;
  }

  close(): void {
    this.#phase = 'closed';
    clearTimeout(this.#timer);
  }

  async #step(): Promise<void> {
    this.#phase = 'sampling';
    await this.#sample().catch((error: unknown) => this.host.log.error('The load could not be sampled', error));
    if (this.#phase !== 'sampling') return;
    this.#phase = 'resting';
    this.update();
  }

  async #sample(): Promise<void> {
    const { at, cpu, memory } = (this.#reading = await this.#read(this.#gauge !== 'gone'));
    this.#readAt = at;
    this.#history = [...this.#history.filter((old) => old.at > at - historySpan && old.at < at), { at, cpu, memory }];
    this.#trend = follow(this.#trend, { cpu, memory }, ceilingsOf(this.host.settings.for()));
    this.#gauge = this.#gauge === 'asked' ? 'due to ask' : 'gone';
    this.host.world.set('pressure', overIn(this.#trend));
    this.#announce(overIn(this.#trend), this.#isWorking());
    if (this.#isListingDue()) await this.#reviewProcesses();
  }

  #isListingDue(): boolean {
    const { listing } = this.#pace();
    // A share of the CPU takes two listings, so the second comes soon.
    const interval = listing === Infinity || !this.jobs.census.lacksCpu ? listing : second;
    return Date.now() - this.#listedAt >= interval && this.host.runs.list().some(({ state }) => isLive(state));
  }

  async #reviewProcesses(): Promise<void> {
    this.#listedAt = Date.now();
    await this.jobs.review().catch((error: unknown) => this.host.log.error('The processes could not be listed', error));
  }

  #isWorking(): boolean {
    if (this.#chores.claims().length > 0) return true;
    return this.host.runs.list().some(({ state }) => state.turn.current !== undefined || state.load.jobs.length > 0);
  }

  #pace() {
    const settings = this.host.settings.for();
    const watched = this.host.world.state.isWatched === true;
    return paceOf({
      working: this.#isWorking() && (watched || ceilingsOf(settings) !== undefined),
      watched,
      gaugeShown: this.#gauge !== 'gone',
      underPressure: overIn(this.#trend).length > 0,
      heavyCommands: this.#claims().some(({ jobs }) => jobs.some(({ kind }) => kind === 'command')),
      reduced: settings['load.reducedSampling'],
      costly: process.platform !== 'linux',
    });
  }

  #claims(): Claim[] {
    return this.host.runs.list().map(({ id, state: { load }, settings }) => ({
      runId: id,
      jobs: load.jobs,
      servedAt: load.servedAt,
      strict: settings['load.enforcement'] === 'strict',
    }));
  }

  #figures(): LoadFigures {
    const claims = this.#claims();
    const { runs } = this.jobs.census;
    const running = claims.flatMap(({ runId, jobs }) =>
      jobs
        .filter(({ phase }) => phase === 'running')
        .map((job) => {
          const held = runs.get(runId)?.jobs.get(job.id);
          return { ...job, runId, share: held?.processes.length ? held.share : undefined };
        }),
    );
    return {
      reading: this.#reading,
      shares: Object.fromEntries([...runs].map(([id, { share }]) => [id, share])),
      slotsInUse: slotsInUse([...claims, ...this.#chores.claims()]),
      jobs: [...running, ...lineOf(claims).map(({ claim, job }) => ({ ...job, runId: claim.runId }))],
    };
  }
}

export const governorService: Service = (host) => {
  const governor = new Governor(host);
  const updateSoon = coalesce(gatherMs, () => governor.update());
  host.runs.on('changed', updateSoon).on('removed', updateSoon);
  host.settings.on('changed', updateSoon);
  Chores.of(host).on('changed', updateSoon);
  host.world.on('changed', (key) => key === 'isWatched' && updateSoon());
  host.onClose(() => governor.close());
  updateSoon();

  const job = z.object({ runId: z.string(), jobId: z.string() });
  host.commands.add('load.history', { input: z.object({}) }, () => governor.historyForGauge());
  host.commands.add('job.stop', { input: job }, ({ runId, jobId }) => governor.jobs.stop(runId, jobId));
};
