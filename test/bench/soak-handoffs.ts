// Six real clients through 360 handoffs and 18,000 tool calls in all.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { bash, callTool, newestText, say, until, write } from '../support';
import { requireLevelMemory } from './levelling';
import { pssMegabytes } from './processes';
import { closeWindows, withRig } from './rig';

const clients = 6;
const handoffsEach = 60;
const callsInContext = 49;
const stuckAfterMs = 120_000;

/** An agent that fills each context in `callsInContext` calls, and checks that it gets the notes that it wrote. */
function scriptWorker(model, project) {
  const worker = { handoffs: 0, calls: 0, wrongNotes: 0, done: false, movedAt: Date.now() };
  let inContext = 0;
  let wroteNotes = false;
  model.project(project).route = (request) => {
    if (request.kind !== 'main') return undefined;
    const newest = newestText(request);
    worker.movedAt = Date.now();
    if (newest.includes('<notes')) {
      if (
        !newest.includes(`NOTES-${worker.handoffs}.`) ||
        request.body.messages.some(({ role }) => role === 'assistant')
      )
        worker.wrongNotes++;
      [worker.handoffs, inContext, wroteNotes] = [worker.handoffs + 1, 0, false];
    }
    worker.done = worker.handoffs === handoffsEach;
    if (worker.done || wroteNotes) return say('Done.', { tokens: worker.done ? 20_000 : 290_000 });
    worker.calls++;
    wroteNotes = newest.includes('Write handoff notes');
    if (wroteNotes)
      return write(join(project, 'NEXT_SESSION_PROMPT.md'), `NOTES-${worker.handoffs}.`, { tokens: 290_000 });
    const tokens = 20_000 + Math.round((++inContext / callsInContext) * 265_000);
    return inContext % 5
      ? callTool('Read', { file_path: join(project, 'README.md') }, { tokens })
      : bash(`echo ${inContext}`, { tokens });
  };
  return worker;
}

await withRig(async ({ model, sandbox, sentinel }) => {
  const projects = Array.from({ length: clients }, (_, index) => sandbox.project(`project-${index}`));
  const workers = projects.map((project) => scriptWorker(model, project));
  const sum = (key) => workers.reduce((total, worker) => total + worker[key], 0);
  await sentinel.set('autopilot.maxPerHalfHour', 1000);
  const app = await sentinel.launch({ args: ['--background'] });
  const ids = [];
  for (const project of projects) ids.push(await sentinel.open({ project, prompt: 'Work all night' }));
  await closeWindows(app);

  const startedAt = Date.now();
  const memory = [];
  const progress = setInterval(() => console.log(`${sum('handoffs')} handoffs, ${sum('calls')} tool calls`), 60_000);
  progress.unref();
  while (!workers.every(({ done }) => done)) {
    await sleep(2000);
    memory.push(pssMegabytes(app));
    const stuck = workers.findIndex(({ done, movedAt }) => !done && Date.now() - movedAt > stuckAfterMs);
    if (stuck >= 0) assert.fail(`Run ${ids[stuck]} is stuck:\n${await sentinel.output('status')}`);
  }
  await until(async () => (await sentinel.runs()).every(({ state }) => state === 'idle'));
  const runs = await sentinel.runs();
  await sentinel.quit();

  const journals = ids.map((id) => readFileSync(join(sandbox.sentinelHome, 'runs', id, 'journal.jsonl'), 'utf8'));
  const recorded = journals.join('').match(/"kind":"tool".*"outcome":"ok"/g).length;
  console.table({
    minutes: Math.round((Date.now() - startedAt) / 6000) / 10,
    handoffs: sum('handoffs'),
    'contexts with wrong notes': sum('wrongNotes'),
    'tool calls made': sum('calls'),
    'tool calls in the history': recorded,
  });
  assert.deepEqual(
    runs.map(({ handoffs }) => handoffs),
    Array(clients).fill(handoffsEach),
  );
  assert.deepEqual([sum('wrongNotes'), recorded], [0, sum('calls')]);
  requireLevelMemory(memory);
});
