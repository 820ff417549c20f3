import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { migrate } from '../../../electron/store/migrations';
import { storedRun } from '../../../electron/store/stored-run';
import { Bench } from '../support/bench';

/** Each is the run's file as the core of format 1 left it, in one step of a handoff with one item in the queue. */
const folder = join(import.meta.dirname, '../../fixtures/handoffs-1');

function reopened(file) {
  const { format, ...data } = JSON.parse(readFileSync(join(folder, file), 'utf8'));
  const bench = new Bench({ 'autopilot.continuation': file === 'manual.json' ? 'manual' : 'clear' });
  bench.run = storedRun.parse(migrate(data, format, 'run')).run;
  bench.sessionId = bench.run.usage.contexts.at(-1).sessionId;
  for (let taken = 0; taken < 100; taken++) bench.newId();
  if (file === 'from-file.json') bench.writeNotes('Next: the lamp');
  bench.crash();
  bench.dispatch({ type: 'run.resume' });
  return bench;
}

function playOut(bench) {
  let clears = 0;
  for (let move = 0; move < 30; move++) {
    const { process, outbox, turn, inbox } = bench.run;
    if (process.phase === 'starting')
      bench.startContext(bench.effectsOf('agent.launch').at(-1).resume ? 'resume' : 'startup');
    else if (bench.effectsOf('agent.clear').length > clears) {
      clears += 1;
      bench.startContext('clear');
    } else if (outbox.sending) bench.receive();
    else if (inbox.items.length > 0) bench.answer('continue');
    else if (turn.current) {
      if (bench.run.renewal.current) bench.writeNotes('Next: the lamp');
      bench.stop();
    }
  }
}

test.each(readdirSync(folder))('a run of format 1 that was cut off as %s goes on, and loses nothing', (file) => {
  const bench = reopened(file);
  playOut(bench);
  const handoffs = file === 'notes-only.json' ? 0 : 1;
  expect(bench.heard.filter((text) => /Build the lighthouse[^]*Next: the lamp/.test(text))).toHaveLength(handoffs);
  expect(bench.heard.filter((text) => text.includes('Paint the door'))).toHaveLength(1);
  expect(bench.summary).toMatchObject({ state: 'idle', handoffs, waiting: 0 });
  expect(bench.run.notes.last.status).toBe('continue');
});
