import { mattersIn } from '@core/app/phone/matters';
import { english, verbatim } from '@core/phrase';
import { expect, test } from 'vitest';
import { finishNotes, working } from '../../nights/support';
import { option } from './support';

const view = (bench) => ({ ...bench.run, summary: bench.summary });
const matters = (bench) => mattersIn([view(bench)]);
const titles = (bench) => matters(bench).map(({ title }) => english(title));
const question = { id: 'same', topic: 'test', kind: 'attention', title: verbatim('Stuck'), options: [option('wait')] };

function away(settings = {}) {
  const bench = working(settings);
  bench.world = { away: true };
  return bench;
}

test('a question that is asked again in the same instant is another matter, which the old answer misses', () => {
  const bench = away();
  bench.dispatch({ type: 'inbox.ask', question });
  const [first] = matters(bench);
  bench.dispatch({ type: 'inbox.ask', question });
  expect(matters(bench)[0].key).not.toBe(first.key);
  const late = { type: 'inbox.answerFromPhone', asking: first.asking, option: 'wait' };
  expect(() => bench.dispatch(late)).toThrow('no longer open');
});

test('a filed call keeps its key through a restart, and the history says who answered', () => {
  const bench = away();
  bench.call('Bash', { command: 'git push origin main' });
  const [{ key, asking }] = matters(bench);
  bench.crash();
  expect(matters(bench)).toMatchObject([{ key }, { title: { text: 'Interrupted, and waiting to be resumed' } }]);
  bench.dispatch({ type: 'inbox.answerFromPhone', asking, option: 'allow' });
  expect(bench.run.away.filed).toMatchObject([{ approved: true }]);
  expect(bench.journal('question')).toMatchObject([
    { answer: 'allow', fromPhone: { label: { text: 'Allow once' }, quote: 'git push origin main' } },
  ]);
});

test('what Sentinel answers by itself is not sent', () => {
  const bench = away();
  bench.dispatch({ type: 'inbox.ask', question: { ...question, unattended: 'no-notes' } });
  expect([bench.summary.waiting, matters(bench)]).toEqual([1, []]);
});

test.each(['ask', 'finish'])('a spent budget that is set to %s is one matter, once the run has stopped', (action) => {
  const bench = away({ 'budget.usd': 10, 'budget.action': action });
  bench.dispatch({ type: 'cost.reported', sessionId: bench.sessionId, usd: 10 });
  expect(titles(bench)).toEqual([]);
  bench.shell('ls');
  finishNotes(bench);
  expect(titles(bench)).toEqual(['Paused at its budget']);
  if (action === 'finish') return;
  bench.answer('pause');
  expect(titles(bench)).toEqual([]);
});
