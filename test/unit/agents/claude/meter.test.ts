import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Meter } from '../../../../electron/agents/claude/meter';
import { scratchFolder } from '../../support/scratch';

it('counts a cost that is written late, though no status line runs in the next context', () => {
  const folder = scratchFolder();
  const costs = {};
  const meter = new Meter({ dispatch: ({ sessionId, usd }) => (costs[sessionId] = usd) }, undefined);
  const start = (id) => meter.follow(id, join(folder, id), () => {});
  const writeCost = (id, totalCostUSD) =>
    appendFileSync(join(folder, id), `${JSON.stringify({ type: 'cost-state', totalCostUSD })}\n`);

  start('first');
  start('second');
  writeCost('first', 1);
  start('third');
  writeCost('second', 2);
  writeCost('third', 3);
  meter.close();

  expect(costs).toEqual({ first: 1, second: 2, third: 3 });
});

const response = (more = {}, tokens = 5) =>
  JSON.stringify({ type: 'assistant', message: { model: 'opus', usage: { input_tokens: tokens } }, ...more });

it.each([
  ['a response of another shape', '{"type":"assistant","message":7}', ['notice.raise']],
  ['a response that is cut off', '{"type":"assistant","mess', ['notice.raise']],
  ['a line of a new kind', '{"type":"new-kind","role":"assistant"}', []],
  ["a subagent's response", response({ isSidechain: true }), []],
  ['an error that the client wrote', response({}, 0), []],
  ['a line longer than one read', JSON.stringify({ text: 'x'.repeat(5_000_000), type: 'assistant' }), []],
])('warns of unreadable lines alone, and counts the response after %s', (_name, line, warnings) => {
  const path = join(scratchFolder(), 'transcript');
  const events = [];
  const meter = new Meter({ state: { process: {} }, dispatch: ({ type }) => events.push(type) }, undefined);
  meter.follow('first', path, () => {});
  appendFileSync(
    path,
    `${line}\n${response({ message: { id: 'next', model: 'opus', usage: { input_tokens: 9 } } })}\n`,
  );
  meter.catchUp();
  expect(events).toEqual([...warnings, 'response.seen']);
});

it.each([
  ['{"type":"cost-state","totalCostUSD":"2"}\n', ['notice.raise']],
  ['{"type":"cost-state","totalCo', []],
  ['{"type":"user","name":"cost-state"}\n', []],
])('warns of a final cost that cannot be read, once it is written: %s', (line, warnings) => {
  const path = join(scratchFolder(), 'transcript');
  const events = [];
  const meter = new Meter({ dispatch: ({ type }) => events.push(type) }, undefined);
  meter.follow('first', path, () => {});
  appendFileSync(path, line);
  meter.close();
  expect(events).toEqual(warnings);
});
