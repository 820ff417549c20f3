import { viewOf } from '@core/app/run-view';
import { classify, type Place } from '@core/classify';
import { advance, createRun } from '@core/engine/engine';
import { type TraceEntry } from '@core/engine/trace';
import type { AnyFeature, Effect, Events, JournalEntry, Run, RunEvent, World } from '@core/engine/types';
import { features, policies } from '@core/features';
import { runWith } from '@core/run';
import type { BackgroundTask, ClassifiedCall, GateRequests, TurnOrigin } from '@core/run/agent/events';
import type { NotesFile } from '@core/run/notes/file';
import { defaults, type Settings } from '@core/settings/schema';
import { toolCall } from '../../../electron/agents/claude/tools';
import { latest } from './latest-bench';

const project = '/home/dev/app';
const place: Place = {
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
  world: Partial<World> = {};
  settings: Settings;
  features: readonly AnyFeature[];
  run: Run;
  effects: Effect[] = [];
  trace: TraceEntry[] = [];
  /** All text that reached the model, in order. */
  heard: string[] = [];
  /** What the notes file holds. */
  notes?: NotesFile;
  notesAreTooLarge = false;
  capturesSlowly = false;
  sessionId = '';
  wakeAt?: number;
  mayFail = false;
  #serial = 0;

  constructor(settings: Partial<Settings> = {}, extraFeatures: AnyFeature[] = []) {
    this.settings = { ...defaults, ...settings };
    this.features = [
      ...extraFeatures,
      ...(process.env.SENTINEL_FEATURE_ORDER === 'reverse' ? runWith(policies.toReversed()) : features),
    ];
    this.run = createRun({ id: 'run1', project, createdAt: this.now }, this.features);
    latest.bench = this;
  }

  /** A run whose agent has started and sits at its prompt. */
  static started(settings: Partial<Settings> = {}, extraFeatures: AnyFeature[] = []) {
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
  dispatch(event: RunEvent): void {
    const { overrides } = this.run;
    const step = advance(
      this.run,
      event,
      { now: this.now, settings: this.#settings, world: this.world, newId: this.newId },
      this.features,
    );
    this.run = step.run;
    this.wakeAt = step.wakeAt;
    this.effects.push(...step.effects);
    this.trace.push(...step.trace);
    for (const effect of step.effects) {
      if (effect.type === 'log.error' && !this.mayFail) throw new Error(effect.message);
      if (effect.type === 'gate.answer') this.heard.push(...effect.answer.context);
      if (effect.type === 'checkpoint.take' && !this.capturesSlowly) this.dispatch({ type: 'checkpoint.settled' });
      if (effect.type === 'notes.locate') this.locateNotes();
      if (effect.type === 'notes.read')
        this.dispatch({ type: 'notes.read', file: this.notes, isTooLarge: this.notesAreTooLarge });
      if (effect.type === 'transcript.search') {
        const missing = effect.messages.filter(({ text }) => !this.heard.includes(text)).map(({ id }) => id);
        this.dispatch({ type: 'transcript.searched', missing });
      }
    }
    if (this.run.overrides !== overrides) this.dispatch({ type: 'tick' });
  }

  effectsOf<Type extends Effect['type']>(type: Type) {
    return this.effects.filter((effect): effect is Extract<Effect, { type: Type }> => effect.type === type);
  }

  journal<Kind extends JournalEntry['kind']>(kind: Kind) {
    return this.effectsOf('journal.append')
      .map(({ entry }) => entry)
      .filter((entry): entry is Extract<JournalEntry, { kind: Kind }> => entry.kind === kind);
  }

  /** Undefined while the gate is held. */
  answerTo(gate: string) {
    return this.effectsOf('gate.answer').findLast((effect) => effect.gate === gate)?.answer;
  }

  /** Opens a gate, and returns its id. */
  request<Type extends keyof GateRequests>(type: Type, fields: Omit<GateRequests[Type], 'gate'>) {
    const gate = type === 'tool.requested' && 'call' in fields ? (fields.call as ClassifiedCall).id : this.newId();
    this.dispatch({ type, gate, ...fields } as unknown as RunEvent);
    return gate;
  }

  /** Moves the clock, waking the run at each deadline on the way. */
  wait(ms: number) {
    const end = this.now + ms;
    while (this.wakeAt !== undefined && this.wakeAt <= end) {
      this.now = this.wakeAt;
      this.dispatch({ type: 'tick' });
    }
    this.now = end;
  }

  startContext(source: Events['context.started']['source'], fields: Partial<Events['context.started']> = {}) {
    if (source === 'startup' || source === 'clear') this.sessionId = this.newId();
    const { sessionId } = this;
    this.dispatch({
      type: 'context.started',
      agent: this.run.process.target.agent,
      sessionId,
      source,
      cwd: project,
      transcript: `/${sessionId}.jsonl`,
      ...fields,
    });
    this.report({ window: 400_000 });
  }

  report(fields: Partial<Events['status.reported']>) {
    this.dispatch({ type: 'status.reported', sessionId: this.sessionId, model: 'claude-opus-5-6', ...fields });
  }

  respond(tokens: number, fields: Partial<Events['response.seen']> = {}) {
    this.dispatch({
      type: 'response.seen',
      sessionId: this.sessionId,
      tokens,
      cacheRead: tokens,
      cacheWritten: 0,
      ...fields,
    });
  }

  prompt(text: string, origin: TurnOrigin = 'user') {
    return this.request('prompt.submitted', { text, origin });
  }

  /** Lets the prompt that Sentinel is sending arrive, and returns its text. */
  receive() {
    const { sending } = this.run.outbox;
    if (!sending) throw new Error('Sentinel is sending nothing');
    const { id, text } = sending.message;
    this.heard.push(text);
    this.request('prompt.submitted', { text, origin: 'sentinel', messageId: id });
    return text;
  }

  /** Requests a Claude Code tool, and returns the call, whose id is its gate. */
  call(tool: string, input: Record<string, unknown>, subagentId?: string): ClassifiedCall {
    const bare = toolCall(this.newId(), tool, input, project, subagentId);
    const call = { ...bare, classification: classify(bare.action, place, this.settings['permissions.rules']) };
    this.request('tool.requested', { call });
    return call;
  }

  /** Reports a call's result and ends its batch; returns what rode along. */
  finish(call: ClassifiedCall, result: Partial<Events['tool.finished']> = {}) {
    this.dispatch({ type: 'tool.finished', call, ok: true, output: '', ...result });
    return this.answerTo(this.request('tools.settled', { callIds: [call.id], subagentId: call.subagentId }))?.context;
  }

  shell(command: string, result?: Partial<Events['tool.finished']>) {
    return this.finish(this.call('Bash', { command }), result);
  }

  /** Returns the text that kept the turn going, if any. */
  stop(message = 'ok', background: BackgroundTask[] = []) {
    return this.answerTo(this.request('turn.ending', { message, background }))?.context;
  }

  locateNotes() {
    this.dispatch({ type: 'notes.located', path: `${project}/NEXT_SESSION_PROMPT.md`, file: this.notes });
  }

  writeNotes(text: string) {
    this.notes = { stamp: this.newId(), text };
  }

  /** Answers the oldest open question. */
  answer(option: string, text?: string) {
    const [item] = this.run.inbox.items;
    if (!item) throw new Error('No question is open');
    this.dispatch({ type: 'inbox.answer', itemId: item.id, option, text });
  }

  /** The app dies and starts again, with the run read back from its file. */
  crash() {
    this.run = JSON.parse(JSON.stringify(this.run));
    this.dispatch({ type: 'app.restarted' });
  }
}
