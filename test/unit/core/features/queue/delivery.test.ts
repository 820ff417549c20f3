import { timings } from '@core/features/queue/state';
import { minute } from '@core/format';
import { Refusal } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutReminders } from '../../../../support/reminders';
import { askDecision, plan, working } from './support';

const marksIn = (text) => text.match(/<[qa]\d+>/g) ?? [];

/** A user and an agent who do things in any order, with the user's own record of what ought to arrive. */
class Night {
  bench = working();
  /** The queue as the user has arranged it. */
  queued = [];
  /** The answers that are yet to arrive, oldest first. */
  answers = [];
  expected = new Set();
  #serial = 0;
  #read = 0;
  #cleared = 0;
  /** Undoes the latest deliveries, which the model has not answered yet. */
  #unanswered = [];

  get #run() {
    return this.bench.run;
  }

  get #isRunning() {
    return this.#run.process.phase === 'running';
  }

  get #isWorking() {
    return this.#isRunning && this.#run.turn.current !== undefined;
  }

  #mark(kind) {
    const mark = `<${kind}${++this.#serial}>`;
    this.expected.add(mark);
    return mark;
  }

  /** Changes a queued item, unless it is on its way. */
  #change(n, command, record) {
    const item = this.queued[n % this.queued.length];
    if (!item) return;
    const send = () => this.bench.dispatch({ ...command(item), itemId: item.id });
    if (this.#run.outbox.sending?.message.id === item.id) return expect(send).toThrow(Refusal);
    record?.(item);
    send();
  }

  #modelAnswers(step) {
    if (!this.#isWorking) return;
    this.#unanswered = [];
    step();
  }

  /** The process ends, and either has the last things it was told in its transcript or not. */
  #end(n, end) {
    const { sending } = this.#run.outbox;
    const isLost = n % 2 === 0;
    for (const undo of isLost ? this.#unanswered.toReversed() : []) undo();
    this.#read = this.bench.heard.length;
    if (sending && !isLost) this.bench.heard.push(sending.message.text);
    end();
    this.#listen();
    this.#unanswered = [];
    this.#cleared = this.bench.effectsOf('agent.clear').length;
  }

  moves = {
    add: (n) => {
      const mark = this.#mark('q');
      const when = timings[n % timings.length];
      this.queued.push({ id: `item${this.#serial}`, mark, when });
      this.bench.dispatch({
        type: 'queue.add',
        itemId: `item${this.#serial}`,
        text: mark.padEnd(n % 7 ? 0 : 30_000, '.'),
        when,
      });
    },
    edit: (n) =>
      this.#change(
        n,
        ({ mark }) => ({ type: 'queue.edit', text: mark }),
        (item) => {
          this.expected.delete(item.mark);
          item.mark = this.#mark('q');
        },
      ),
    remove: (n) =>
      this.#change(
        n,
        () => ({ type: 'queue.remove' }),
        (item) => {
          this.expected.delete(item.mark);
          this.queued.splice(this.queued.indexOf(item), 1);
        },
      ),
    promote: (n) =>
      this.#change(
        n,
        () => ({ type: 'queue.move', to: 0 }),
        (item) => this.queued.unshift(...this.queued.splice(this.queued.indexOf(item), 1)),
      ),
    sendNow: (n) =>
      this.#change(
        n,
        () => ({ type: 'queue.sendNow' }),
        (item) => (item.when = 'now'),
      ),
    ask: () => askDecision(this.bench, `d${++this.#serial}`, 'Which?'),
    answer: () => {
      const [decision] = this.#run.decisions.open;
      if (!decision) return;
      this.answers.push(this.#mark('a'));
      this.bench.dispatch({ type: 'inbox.answer', itemId: decision.id, option: 'text', text: this.answers.at(-1) });
    },
    milestone: (n) => plan(this.bench, { title: `Step ${n % 2}`, status: ['doing', 'done', 'blocked'][n % 3] }),
    prompt: () => this.#isRunning && !this.#isWorking && this.bench.prompt('Go on'),
    receive: () => this.#isRunning && !this.#isWorking && this.#run.outbox.sending && this.bench.receive(),
    failSend: () =>
      this.#run.outbox.sending &&
      this.bench.dispatch({ type: 'message.failed', messageId: this.#run.outbox.sending.message.id }),
    tool: () => this.#modelAnswers(() => this.bench.shell('ls')),
    stop: (n) =>
      this.#modelAnswers(() => {
        this.bench.writeNotes(`STATUS: ${n % 5 === 1 ? 'done' : 'continue'}`);
        this.bench.stop();
      }),
    interrupt: () => this.#modelAnswers(() => this.bench.dispatch({ type: 'turn.interrupted' })),
    fail: () =>
      this.#modelAnswers(() => this.bench.dispatch({ type: 'turn.failed', error: 'invalid_request', message: '' })),
    handOff: () => this.#isWorking && this.bench.dispatch({ type: 'handoff.now' }),
    callOff: () =>
      this.#run.renewal.current?.phase.name !== 'clearing' && this.bench.dispatch({ type: 'handoff.callOff' }),
    clear: () => {
      if (!this.#isRunning || this.#cleared === this.bench.effectsOf('agent.clear').length) return;
      this.#cleared += 1;
      this.bench.startContext('clear');
    },
    hold: (n) => this.bench.dispatch({ type: n % 3 === 1 ? 'agenda.hold' : 'agenda.release', hold: 'budget' }),
    wait: (n) => this.bench.wait(n % 2 ? 3000 : 6 * minute),
    exit: (n) => this.#isRunning && this.#end(n, () => this.bench.dispatch({ type: 'agent.exited', crashed: false })),
    crash: (n) => this.#end(n, () => this.bench.crash()),
    resume: () => {
      if (!isLive(this.#run)) this.bench.dispatch({ type: 'run.resume' });
      if (this.#run.process.phase === 'starting')
        this.bench.startContext(this.bench.effectsOf('agent.launch').at(-1).resume ? 'resume' : 'startup');
    },
  };

  #listen() {
    const { heard } = this.bench;
    for (const text of heard.slice(this.#read)) {
      this.#unanswered.push(() => heard.splice(heard.lastIndexOf(text), 1));
      for (const mark of marksIn(withoutReminders(text)))
        this.#unanswered.push(mark.startsWith('<a') ? this.#hearAnswer(mark) : this.#hearItem(mark));
    }
    this.#read = heard.length;
  }

  #hearAnswer(mark) {
    expect(this.answers.shift()).toBe(mark);
    return () => this.answers.unshift(mark);
  }

  #hearItem(mark) {
    const item = this.queued.find((queued) => queued.mark === mark);
    expect(item, `${mark} is in the queue`).toBeDefined();
    const [ahead] = this.queued.filter(({ when }) => when === item.when);
    // These may wait for different milestones or contexts, and an item on its way is past reordering.
    if (!/milestone|context/.test(item.when) && !item.overtakes) expect(ahead.mark).toBe(mark);
    this.queued.splice(this.queued.indexOf(item), 1);
    return () => this.queued.unshift(item);
  }

  play(name, n = 0) {
    this.moves[name](n);
    this.#listen();
    const { sending } = this.#run.outbox;
    for (const item of this.queued) {
      const isFirst = this.queued.find(({ when }) => when === item.when) === item;
      item.overtakes = item.id === sending?.message.id && (item.overtakes || isFirst);
    }
  }
}

const agentMoves = ['resume', 'clear', 'receive', 'tool', 'stop'];
const names = [...Object.keys(new Night().moves), 'add', 'add', ...agentMoves, ...agentMoves];
const moves = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(83)), { maxLength: 90, size: 'max' });

test('in any order of events, every item and answer arrives once and in order', { timeout: 120_000 }, () => {
  const property = fc.property(moves, (script) => {
    const night = new Night();
    for (const [name, n] of script) night.play(name, n);
    for (let round = 0; round < 100 && night.queued.length + night.answers.length > 0; round++) {
      const { renewal, queue, turn } = night.bench.run;
      // Only the user can get a run going after these.
      if (['lacking', 'confirming'].includes(renewal.current?.phase.name)) night.play('callOff');
      if (queue.stopped || turn.last?.how === 'failed') night.play('prompt');
      for (const name of ['hold', ...agentMoves, 'wait']) night.play(name);
    }
    const arrived = night.bench.heard.map(withoutReminders).flatMap(marksIn);
    expect(new Set(arrived)).toEqual(night.expected);
    expect(arrived).toHaveLength(night.expected.size);
    const recorded = night.bench.journal('mission').map(({ id }) => id);
    expect(recorded).toEqual([...new Set(recorded)]);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});
