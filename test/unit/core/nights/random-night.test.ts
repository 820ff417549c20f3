import { appendFileSync } from 'node:fs';
import { hour, minute } from '@core/format';
import { phrase } from '@core/phrase';
import { holdsOn } from '@core/run/agenda/rules';
import { whyStuck } from '@core/run/rescue/rescue';
import { isIdle } from '@core/run/turn/selectors';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Night } from '../../support/night';
import { queue } from './support';

const watch = (wake) => (night) =>
  night.dispatch({ type: 'watcher.add', at: night.now + 20 * minute, message: night.item(), wake });
const mission = (when) => (night) => night.dispatch({ type: 'queue.add', text: night.item(), when });

/** For what can happen only in a turn: an idle run is given work first. */
const atWork = (act) => (night) => {
  if (night.summary.state === 'idle') mission('turn')(night);
  while (!night.isGenerating && night.react());
  if (night.isGenerating) act(night);
};
const fail = (error) => atWork((night) => night.dispatch({ type: 'turn.failed', error, message: '' }));

function setAway(night, away) {
  night.world = { ...night.world, away };
  night.dispatch({ type: 'tick' });
}

const happenings = {
  react: (night) => night.react(),
  catchUp: (night) => night.catchUp(),
  warm: watch('warm'),
  fresh: watch('fresh'),
  cheaper: watch('cheaper'),
  message: (night) => queue(night, night.item()),
  mission: mission('turn'),
  steer: mission('next'),
  afterMilestone: mission('milestone'),
  inFreshContext: mission('context'),
  wait: (night) => night.wait(15 * minute),
  grow: atWork((night) => night.respondWith(120_000)),
  fill: atWork((night) => night.respondWith(330_000)),
  limit: fail('rate_limit'),
  outage: fail('overloaded'),
  refusedOnce: fail('invalid_request'),
  refusedForGood: atWork((night) => {
    night.isRefused = true;
    night.catchUp();
  }),
  freeze(night) {
    if (night.run.process.phase !== 'running') return;
    night.isFrozen = true;
    for (let minutes = 0; minutes < 45 && night.run.process.phase === 'running'; minutes++) night.wait(minute);
    // That was time for a handoff's own deadlines too. Under a pause, background work may rightly go on unwatched.
    const isPaused = !night.run.turn.current && holdsOn(night.run).some((hold) => hold !== 'renewal');
    if (night.run.process.phase === 'running' && !isPaused)
      expect(night.summary.state, 'a run stands still without saying so').not.toMatch(/working|handoff/);
    night.isFrozen = night.run.process.phase === 'stopping';
  },
  refusedModel: (night) =>
    night.run.cascade.trial && !night.run.cascade.trial.lastResort && fail('model_not_found')(night),
  background: atWork((night) =>
    night.end('Started.', [{ id: 'job', kind: 'shell', description: 'Job', endless: false }]),
  ),
  lastNotes: atWork((night) => {
    if (night.run.renewal.current?.phase.name !== 'writing') return;
    night.writeNotes('All done.\nSTATUS: done');
    night.unfinished = false;
    night.stop();
  }),
  approve(night) {
    const filed = night.run.inbox.items.find(({ topic }) => topic === 'filed');
    if (filed) night.dispatch({ type: 'inbox.answer', itemId: filed.id, option: 'allow' });
  },
  unhookGemini: (night) => (night.gemini = { unguarded: phrase('No hooks.') }),
  noNotes: atWork((night) => night.end('Shall I continue?')),
  push: atWork((night) => night.call('Bash', { command: 'git push' })),
  plan: atWork((night) => night.dispatch({ type: 'milestones.update', steps: [{ title: 'Step', status: 'doing' }] })),
  question: atWork((night) =>
    night.dispatch({ type: 'decision.request', decision: { id: night.newId(), question: 'Which?', options: [] } }),
  ),
  decide(night) {
    const [decision] = night.run.decisions.open;
    if (decision) night.dispatch({ type: 'inbox.answer', itemId: decision.id, option: 'text', text: night.item() });
  },
  switchModel(night) {
    if (!night.isGenerating || night.isGemini) return;
    night.request('model.switching', { from: 'opus', to: 'haiku', tokens: 300_000, window: 200_000, warm: true });
  },
  dialog: atWork((night) => night.isGemini && night.dispatch({ type: 'input.needed', message: 'Allow?' })),
  loseGemini: (night) => (night.gemini = { missing: phrase('Gone.') }),
  spend: (night) => night.dispatch({ type: 'cost.reported', sessionId: night.sessionId, usd: 5 }),
  tighten: (night) => night.dispatch({ type: 'budget.set', values: { usd: '1' } }),
  ration: (night) => night.dispatch({ type: 'budget.set', values: { handoffs: '1' } }),
  lift: (night) => night.dispatch({ type: 'budget.set', values: { usd: 'none', handoffs: 'none' } }),
  die: (night) => night.run.process.phase === 'running' && night.exit(true),
  leave: (night) => setAway(night, true),
  comeBack: (night) => setAway(night, false),
  type(night) {
    if (!isIdle(night.run) || night.run.outbox.sending) return;
    night.prompt('One more thing');
    if (night.isGenerating) night.respondWith(30_000);
  },
  foreignStopHook: atWork((night) => {
    if (night.run.renewal.current) night.writeNotes('Half done.\nSTATUS: continue');
    night.end('ok');
    if (!isIdle(night.run) || night.effectsOf('gate.answer').at(-1).answer.halts) return;
    night.shell('ls');
    night.respondWith(30_000);
  }),
  crash(night) {
    night.crash();
    night.dispatch({ type: 'run.resume' });
  },
};

const settings = fc.record({
  'budget.action': fc.constantFrom('finish', 'ask'),
  'cache.keepWarm': fc.boolean(),
  'cache.notesBeforeLapse': fc.boolean(),
  'stopGuard.enabled': fc.boolean(),
  'router.strategy': fc.constantFrom('off', 'economy'),
  'cascade.enabled': fc.boolean(),
  'cascade.inPlace': fc.boolean(),
});
const firstModel = fc.constantFrom(undefined, 'claude-opus-4-5', 'gemini-2.5-pro');
const events = fc.array(fc.constantFrom(...Object.keys(happenings), ...Array(5).fill('react'), 'catchUp', 'fill'), {
  maxLength: 40,
  size: 'max',
});

function playOut(night) {
  for (let round = 0; round < 12; round++) {
    night.catchUp();
    // A run that says that it is stuck gets its user's help.
    const stuck = whyStuck(night.run);
    if (stuck?.id === 'limit') night.dispatch({ type: 'inbox.answer', itemId: stuck.id, option: 'fresh' });
    night.wait(hour / 2);
  }
  night.catchUp();
}

/** What the agent and the user get to see, without ids. To compare two commits, set the variable and diff the files. */
function recordEffects(night, names) {
  const file = process.env.SENTINEL_NIGHT_EFFECTS;
  if (!file) return;
  const outward = night.effects.filter(({ type }) => /^(agent|gate|journal|notice)\./.test(type));
  const lines = outward.map((effect) =>
    JSON.stringify(effect, (key, value) => (/^(id|gate)$|Id$/.test(key) ? undefined : value)),
  );
  appendFileSync(file, `# ${names.join(' ')}\n${lines.join('\n').replaceAll(/\bid\d+/g, 'ID')}\n`);
}

function play(chosen, model, isAway, names) {
  const night = new Night(
    { ...chosen, 'autopilot.maxPerHalfHour': 100, 'recovery.restarts': 10 },
    chosen['cascade.enabled'] ? model : undefined,
  );
  setAway(night, isAway);
  for (const name of names) happenings[name](night);
  happenings.leave(night);

  // Once the faults are over, only a spent budget may hold work back, and it says so.
  playOut(night);
  const isHeld = night.run.budget.stop !== undefined;
  expect(night.summary.state).toMatch(isHeld ? /paused|needs-you/ : 'idle');

  happenings.lift(night);
  playOut(night);
  recordEffects(night, names);
  expect(night.items.map((text) => night.timesReceived(text))).toEqual(night.items.map(() => 1));
  expect(night.summary.state).toBe('idle');
  expect(night.run.agenda.holds).toEqual({});
  expect(night.run).toMatchObject({ queue: { items: [] }, watchers: { pending: [] } });
  expect(night.unfinished, 'work that was cut short was never taken up again').toBe(false);
}

test('whatever happens, with the user present or away, no work is lost, the run goes on and every item arrives once', () => {
  fc.assert(fc.property(settings, firstModel, fc.boolean(), events, play), {
    seed: 5,
    numRuns: Number(process.env.SENTINEL_NIGHTS ?? 300),
  });
}, 300_000);
