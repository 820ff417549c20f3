import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { marker, receive } from '../../../electron/remote/protocol';
import { Requests } from '../../../electron/remote/requests';

afterEach(() => void vi.useRealTimers());

test('messages arrive whole, however they are cut and whatever a shell prints first', async () => {
  const arrive = async (texts, size) => {
    const bytes = Buffer.from(`Hello\nno break${texts.map((text) => `${marker}${JSON.stringify(text)}\r\n`).join('')}`);
    const [stream, received] = [new PassThrough(), [] as unknown[]];
    receive(stream, (message) => received.push(message));
    for (let at = 0; at < bytes.length; at += size) stream.write(bytes.subarray(at, at + size));
    await new Promise((resolve) => stream.end().on('end', resolve));
    expect(received).toEqual(texts);
  };
  const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant(`\n${marker}{}`));
  await fc.assert(fc.asyncProperty(fc.array(text), fc.integer({ min: 1, max: 40 }), arrive), { seed: 1 });
});

function underWay() {
  vi.useFakeTimers();
  const send = vi.fn();
  const requests = new Requests('box', send);
  requests.linkUp('first');
  const answer = requests.ask({ type: 'command', name: 'queue.add', input: {}, via: 'app' });
  requests.linkDown();
  return { requests, answer, sent: () => send.mock.calls.map(([{ id }]) => id) };
}

test('a request that was under way is sent again under its own id', async () => {
  const { requests, answer, sent } = underWay();
  requests.linkUp('first');
  const [id] = sent();
  expect(sent()).toEqual([id, id]);
  vi.runAllTimers();
  requests.settle(id, { ok: true, value: 1 });
  expect(await answer).toEqual({ ok: true, value: 1 });
});

test.each([
  ['the host has restarted', (requests) => requests.linkUp('second')],
  ['the link stays down', () => vi.runAllTimers()],
  ['the laptop has slept', (requests) => (vi.setSystemTime(Date.now() + 3_600_000), requests.linkUp('first'))],
])('it is refused and never repeated if %s', async (_case, happen) => {
  const { requests, answer, sent } = underWay();
  happen(requests);
  expect(await answer).toMatchObject({ ok: false });
  expect(sent()).toHaveLength(1);
});
