import type { Effect, Events, RunEvent, World } from '@core/engine/types';
import type { Signs } from '@core/features/watchdog/state';
import { minute } from '@core/format';
import type { BackgroundTask, LaunchRequest } from '@core/run/agent/events';
import { isIdle } from '@core/run/turn/selectors';
import type { Settings } from '@core/settings/schema';
import { withoutReminders } from '../../support/reminders';
import { Bench } from './bench';

export const liveSigns: Signs = {
  hasDrawn: true,
  hasProgressed: false,
  hasUserTyped: false,
  screen: 'prompt',
  text: '',
};
export const frozenSigns: Signs = { ...liveSigns, hasDrawn: false };

/** A run whose user is away at first, with stand-ins for both agents. After every event it checks that nothing is lost. */
export class Night extends Bench {
  override world: Partial<World> = { away: true, stepWindows: { 'claude-opus-4-5': 900_000 } };
  /** What a look at Gemini CLI finds. */
  gemini: Omit<Events['gemini.inspected'], 'gate'> = {};
  items: string[] = [];
  /** Whether the agent has work in hand that it has not ended by its own choice. */
  unfinished = false;
  /** The client does nothing until its process ends. */
  isFrozen = false;
  /** Every request of this conversation is refused. */
  isRefused = false;
  /** Whether this conversation holds work that the agent has not written down. */
  #hasUnnotedWork = false;
  #tokens = 0;
  #handled = 0;
  /** Effects that the agent's side has yet to act on. */
  #owed: Effect[] = [];

  constructor(settings: Partial<Settings> = {}, model?: string) {
    super(settings);
    this.dispatch({ type: 'run.created', options: { args: [], model }, prompt: 'Build it' });
    while (!this.run.turn.current && this.react());
    this.respondWith(30_000);
  }

  get isGemini() {
    return this.run.process.target.agent === 'gemini';
  }

  get isGenerating() {
    const { process, turn, gates, dialogs } = this.run;
    return process.phase === 'running' && !!turn.current && Object.keys(gates).length === 0 && !dialogs.inputNeeded;
  }

  item() {
    const text = `item ${this.items.length};`;
    this.items.push(text);
    return text;
  }

  /** A step that the cascade gave up is not counted: the next one is told the same. */
  timesReceived(text: string) {
    const retold = this.journal('message').filter(({ source }) => source === 'cascade').length;
    const times = this.heard.filter((heard) => withoutReminders(`${heard}<notes`).includes(text)).length;
    return times > 1 ? Math.max(1, times - retold) : times;
  }

  /** A refresh is answered at once, as it is while real time passes. */
  override dispatch(event: RunEvent) {
    // What is still being sent has not arrived, even if the same words did earlier.
    const unsent = this.run.outbox.sending?.message.id;
    super.dispatch(
      event.type === 'transcript.searched' && unsent ? { ...event, missing: [...event.missing, unsent] } : event,
    );
    for (let effect; (effect = this.effects[this.#handled]);) {
      this.#handled += 1;
      this.#requireNoLoss(effect);
      const usage = { tokens: this.#tokens, cacheRead: this.#tokens, cacheWritten: 0 };
      if (effect.type === 'agent.refreshCache') super.dispatch({ type: 'cache.refreshed', usage });
      else if (effect.type === 'signs.look') super.dispatch({ ...effect, ...this.#signs, type: 'signs.seen' });
      else if (/^agent\.(launch|clear)|gemini\.inspect/.test(effect.type)) this.#owed.push(effect);
    }
  }

  /** Short of a freeze or a silent job, the stand-in is only slow. */
  get #signs(): Signs {
    const waitsForJob = isIdle(this.run) && !this.run.outbox.sending && !this.run.renewal.current;
    return this.isFrozen ? frozenSigns : { ...liveSigns, hasProgressed: !waitsForJob };
  }

  #requireNoLoss(effect: Effect) {
    // A step that cannot go on is given up, and the next one is told what it was told.
    const isGivenUp = this.journal('cascade').some(({ choice, at }) => choice === 'skipped' && at === this.now);
    if (isGivenUp || this.run.renewal.current?.notes === 'salvage') this.#hasUnnotedWork = false;
    if (effect.type === 'agent.stop' && this.run.turn.current && !isGivenUp && !this.isFrozen)
      throw new Error('A live turn was stopped');
    const dropsContext = effect.type === 'agent.clear' || (effect.type === 'agent.launch' && !effect.resume);
    if (dropsContext && this.#hasUnnotedWork) throw new Error('A context went with work that no notes cover');
  }

  override writeNotes(text: string) {
    super.writeNotes(text);
    this.#hasUnnotedWork = false;
  }

  override crash() {
    this.isFrozen = false;
    this.#owed = [];
    super.crash();
  }

  exit(crashed = false) {
    this.isFrozen = false;
    this.#owed = [];
    this.dispatch({ type: 'agent.exited', crashed });
  }

  override report(fields: Partial<Events['status.reported']>) {
    super.report({ model: this.run.process.target.model ?? 'claude-opus-5-6', ...fields });
  }

  respondWith(tokens: number) {
    this.#hasUnnotedWork = true;
    this.#tokens = Math.max(this.#tokens, tokens);
    this.respond(this.#tokens);
    if (!this.isGemini) this.report({ cache: { warm: true, ttlMs: 5 * minute, expiresAt: this.now + 5 * minute } });
  }

  /** Ends the turn. If notes are wanted, that is not the end of the work. */
  end(message: string, background: BackgroundTask[] = []) {
    const wantsNotes = this.run.renewal.current?.phase.name === 'writing';
    if (!wantsNotes) this.unfinished = false;
    this.stop(message, background);
  }

  #start({ resume }: LaunchRequest) {
    const resumed = resume && !this.isGemini && { tokens: this.#tokens, cacheLapsed: true };
    if (!resume) this.#forget();
    this.startContext(resume ? 'resume' : 'startup', resumed ? { resumed } : {});
    this.dispatch({ type: 'bridge.changed', connected: !this.isGemini });
    this.dispatch({ type: 'models.surveyed', ownModel: 'default', routableAgents: [] });
  }

  #act(effect: Effect) {
    if (effect.type === 'agent.launch') return this.#start(effect);
    if (effect.type === 'gemini.inspect')
      return this.dispatch({ type: 'gemini.inspected', gate: effect.gate, ...this.gemini });
    if (!isIdle(this.run)) return this.dispatch({ type: 'clear.failed' });
    this.#forget();
    this.startContext('clear');
  }

  #forget() {
    this.#tokens = 0;
    this.isRefused = false;
  }

  /** Does what the agent's side does next. False when it has nothing to do. */
  react() {
    const { process, outbox } = this.run;
    if (this.isFrozen && process.phase !== 'stopping') return false;
    const owed = process.phase === 'stopping' ? undefined : this.#owed.shift();
    if (process.phase === 'stopping') this.exit();
    else if (owed) this.#act(owed);
    else if (outbox.sending) {
      this.receive();
      if (!this.run.renewal.current) this.unfinished = true;
    } else if (this.isGenerating && this.isRefused) {
      this.dispatch({ type: 'turn.failed', error: 'invalid_request', message: 'API Error: 400' });
    } else if (this.isGenerating) {
      this.respondWith(30_000);
      if (this.run.renewal.current) this.writeNotes('Half done.\nSTATUS: continue');
      this.end('ok');
    } else if (isIdle(this.run) && this.run.turn.background.some(({ reportBy }) => !reportBy)) {
      this.dispatch({ type: 'background.finished', id: 'job', ok: true });
      this.prompt('The job is done.', 'background');
    } else return false;
    return true;
  }

  catchUp() {
    for (let step = 0; this.react(); step++) if (step > 500) throw new Error('The run never rests');
  }
}
