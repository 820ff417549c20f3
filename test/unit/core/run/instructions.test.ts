import { instructionsRoom } from '@core/run/instructions/feature';
import { expect, test } from 'vitest';
import { Bench } from '../../support/bench';

function handOff(bench) {
  bench.dispatch({ type: 'handoff.now' });
  bench.receive();
  bench.writeNotes('Half done');
  bench.stop();
  bench.startContext('clear');
  const told = bench.receive();
  bench.stop();
  return told;
}

function say(bench, text) {
  bench.prompt(text);
  bench.stop();
}

test("the user's own words reach every context, whatever the agent makes of them", () => {
  const bench = Bench.started();
  say(bench, 'Do items 1-4. Commit each.');
  bench.dispatch({ type: 'milestones.update', objective: 'Four items' });
  say(bench, 'Never touch `vendor/`.\n  日本語で答えて');
  bench.dispatch({ type: 'queue.add', text: 'Then update the changelog' });
  bench.receive();
  bench.dispatch({ type: 'decision.request', decision: { id: 'd1', question: 'Which?', options: ['Red', 'White'] } });
  bench.answer('2');
  bench.stop();
  bench.stop();
  const words =
    /Do items 1-4\. Commit each\.[^]*Never touch `vendor\/`\.\n {2}日本語で答えて[^]*the changelog[^]*"Which\?">\nWhite/;
  expect([handOff(bench), handOff(bench)]).toEqual([expect.stringMatching(words), expect.stringMatching(words)]);
});

test('long messages make room before short rules do, and the next context hears that some are missing', () => {
  const bench = Bench.started();
  say(bench, 'Build it');
  say(bench, 'Commit each.');
  for (const letter of 'abc') say(bench, letter.repeat(instructionsRoom / 3));
  say(bench, 'x'.repeat(instructionsRoom + 1));
  const told = handOff(bench);
  expect(told).toMatch(/Build it[^]*Commit each\.[^]*bbbb[^]*cccc[^]*2 more of their messages/);
  expect(told).not.toMatch(/aaaa|xxxx/);
});
