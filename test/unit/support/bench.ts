import { viewOf } from '@core/app/run-view';
import { classify } from '@core/classify';
import { advance, createRun } from '@core/engine/engine';
import { features } from '@core/features';
import { defaults } from '@core/settings/schema';
import { toolCall } from '../../../electron/agents/claude/tools';

const project = '/home/dev/app';
const place = {
  cwd: project,
  root: project,
  home: '/home/dev',
  tempDirs: ['/tmp'],
  platform: 'posix',
  agentDirs: [],
  sentinelDirs: [],
};

/** One run with all its real features, a clock that moves only when told, and a stand-in for the agent's side. */
export class Bench {
  now = Date.UTC(2030, 0, 7, 20);
  world = {};
  effects = [];
  /** All text that reached the model, in order. */
  heard = [];
  /** What the notes file holds. */
  notes = undefined;
  sessionId = undefined;
  wakeAt = undefined;
  #serial = 0;

  constructor(settings = {}, extraFeatures = []) {
    this.settings = { ...defaults, ...settings };
    this.features = [...extraFeatures, ...features];
    this.run = createRun({ id: 'run1', project, createdAt: this.now }, this.features);
  }

  /** A run whose agent has started and sits at its prompt. */
  static started(settings = {}, extraFeatures = []) {
    const bench = new Bench(settings, extraFeatures);
    bench.dispatch({ type: 'run.created', options: { args: [] } });
    bench.startContext('startup');
    return bench;
  }

  get summary() {
    return viewOf(this.run, this.#settings, this.features).summary;
  }

  get #settings() {
    return { ...this.settings, ...this.run.overrides };
  }

  newId = () => `id${++this.#serial}`;

  /** A feature that throws fails the test, unless `mayFail` is set. */
  dispatch(event) {
    const { overrides } = this.run;
    const step = advance(
      this.run,
      event,
      { now: this.now, settings: this.#settings, world: this.world, newId: this.newId },
      this.features,
    );
    Object.assign(this, { run: step.run, wakeAt: step.wakeAt });
    this.effects.push(...step.effects);
    for (const effect of step.effects) {
      if (effect.type === 'log.error' && !this.mayFail) throw new Error(effect.message);
      if (effect.type === 'gate.answer') this.heard.push(...effect.answer.context);
      if (effect.type === 'notes.read') this.dispatch({ type: 'notes.read', file: this.notes });
      if (effect.type === 'checkpoint.take' && !this.capturesSlowly) this.dispatch({ type: 'checkpoint.settled' });
      if (effect.type === 'transcript.search') {
        const missing = effect.messages.filter(({ text }) => !this.heard.includes(text)).map(({ id }) => id);
        this.dispatch({ type: 'transcript.searched', missing });
      }
    }
    if (this.run.overrides !== overrides) this.dispatch({ type: 'tick' });
  }

  effectsOf(type) {
    return this.effects.filter((effect) => effect.type === type);
  }

  journal(kind) {
    return this.effectsOf('journal.append').flatMap(({ entry }) => (entry.kind === kind ? [entry] : []));
  }

  /** Undefined while the gate is held. */
  answerTo(gate) {
    return this.effectsOf('gate.answer').findLast((effect) => effect.gate === gate)?.answer;
  }

  /** Opens a gate, and returns its id. */
  request(type, fields) {
    const gate = fields.call?.id && type === 'tool.requested' ? fields.call.id : this.newId();
    this.dispatch({ type, gate, ...fields });
    return gate;
  }

  /** Moves the clock, waking the run at each deadline on the way. */
  wait(ms) {
    const end = this.now + ms;
    while (this.wakeAt !== undefined && this.wakeAt <= end) {
      this.now = this.wakeAt;
      this.dispatch({ type: 'tick' });
    }
    this.now = end;
  }

  startContext(source, fields = {}) {
    if (source === 'startup' || source === 'clear') this.sessionId = this.newId();
    const { sessionId } = this;
    this.dispatch({
      type: 'context.started',
      sessionId,
      source,
      cwd: project,
      transcript: `/${sessionId}.jsonl`,
      ...fields,
    });
    this.report({ window: 400_000 });
  }

  report(fields) {
    this.dispatch({ type: 'status.reported', sessionId: this.sessionId, model: 'claude-opus-5-6', ...fields });
  }

  respond(tokens, fields = {}) {
    this.dispatch({
      type: 'response.seen',
      sessionId: this.sessionId,
      tokens,
      cacheRead: tokens,
      cacheWritten: 0,
      ...fields,
    });
  }

  prompt(text, origin = 'user') {
    return this.request('prompt.submitted', { text, origin });
  }

  /** Lets the prompt that Sentinel is sending arrive, and returns its text. */
  receive() {
    const { id, text } = this.run.outbox.sending.message;
    this.heard.push(text);
    this.request('prompt.submitted', { text, origin: 'sentinel', messageId: id });
    return text;
  }

  /** Requests a Claude Code tool, and returns the call, whose id is its gate. */
  call(tool, input, subagentId) {
    const bare = toolCall(this.newId(), tool, input, project, subagentId);
    const call = { ...bare, classification: classify(bare.action, place, this.settings['permissions.rules']) };
    this.request('tool.requested', { call });
    return call;
  }

  /** Reports a call's result and ends its batch; returns what rode along. */
  finish(call, result = {}) {
    this.dispatch({ type: 'tool.finished', call, ok: true, output: '', ...result });
    return this.answerTo(this.request('tools.settled', { callIds: [call.id], subagentId: call.subagentId }))?.context;
  }

  shell(command, result) {
    return this.finish(this.call('Bash', { command }), result);
  }

  /** Returns the text that kept the turn going, if any. */
  stop(message = 'ok', background = []) {
    return this.answerTo(this.request('turn.ending', { message, background }))?.context;
  }

  writeNotes(text) {
    this.notes = { stamp: this.newId(), text };
  }

  /** Answers the oldest open question. */
  answer(option, text) {
    this.dispatch({ type: 'inbox.answer', itemId: this.run.inbox.items[0].id, option, text });
  }

  /** The app dies and starts again, with the run read back from its file. */
  crash() {
    this.run = JSON.parse(JSON.stringify(this.run));
    this.dispatch({ type: 'app.restarted' });
  }
}
