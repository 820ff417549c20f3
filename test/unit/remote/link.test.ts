import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Link } from '../../../electron/remote/link';
import { marker, receive } from '../../../electron/remote/protocol';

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

test('a link that falls silent is ended, and one that speaks is kept', async () => {
  vi.useFakeTimers();
  let tell, close;
  const session = { input: new PassThrough(), ended: new Promise((resolve) => (close = resolve)), end: vi.fn() };
  const link = new Link((_command, onMessage) => ((tell = onMessage), session as never), '');
  const kept = link.keepUp();
  for (const type of ['welcome', 'alive', 'alive', 'alive']) {
    tell({ type });
    vi.advanceTimersByTime(30_000);
  }
  expect(session.end).not.toHaveBeenCalled();
  vi.advanceTimersByTime(30_000);
  expect(session.end).toHaveBeenCalledOnce();
  link.close();
  close({});
  await kept;
});

test('after a long wait for an upgrade, the new version is started without a long back-off', async () => {
  const refusals = [...Array(7).fill('busy'), 'upgrading'];
  let tries = 0;
  const link = new Link((_command, tell) => {
    const why = refusals[tries++];
    const ended = Promise.resolve().then(() => (why && tell({ type: 'refused', why }), {}));
    return { ended, end() {} } as never;
  }, '');
  link.on('down', ({ misfit }) => misfit?.why === 'busy' && setImmediate(() => link.retryNow()));
  void link.keepUp();
  await expect.poll(() => tries, { timeout: 30_000 }).toBeGreaterThan(refusals.length);
  link.close();
});
