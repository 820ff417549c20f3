import { EventEmitter } from 'node:events';
import { minute } from '@core/format';
import { afterEach, expect, it, vi } from 'vitest';
import { HookRelay } from '../../../../electron/agents/claude/bridge/relay';

afterEach(() => vi.useRealTimers());

function heldRelay() {
  const rig = { hungUp: false };
  rig.relay = new HookRelay((_hook, caller) => {
    caller.once('close', () => (rig.hungUp = true));
    return new Promise((resolve) => (rig.answer = resolve));
  });
  return rig;
}

it('takes results, figures and the question in order, past a hook that it cannot read', async () => {
  const seen = [];
  const answerHook = async (hook) => {
    if (hook === 'broken') throw new Error('Unknown shape');
    seen.push(hook);
    return { to: hook };
  };
  const relay = new HookRelay(answerHook, (figures) => seen.push(figures));
  const body = { told: ['first', 'broken', 'second'], figures: 'figures', asked: 'batch' };
  expect(await relay.take(body, new EventEmitter())).toEqual({ to: 'batch' });
  expect(seen).toEqual(['first', 'second', 'figures', 'batch']);
});

it("holds a hook for hours, over many of the mod's requests", async () => {
  vi.useFakeTimers();
  const rig = heldRelay();
  let response = new EventEmitter();
  let reply = rig.relay.take({ asked: 'batch' }, response);
  for (let round = 0; round < 30; round++) {
    await vi.advanceTimersByTimeAsync(9 * minute);
    const held = await reply;
    response.writableEnded = true;
    response.emit('close');
    response = new EventEmitter();
    reply = rig.relay.askAgain(held, response);
  }
  rig.answer({ done: true });
  expect([await reply, rig.hungUp, vi.getTimerCount()]).toEqual([{ done: true }, false, 0]);
});

it('keeps an answer that falls between two requests', async () => {
  vi.useFakeTimers();
  const rig = heldRelay();
  const reply = rig.relay.take({ asked: 'batch' }, new EventEmitter());
  await vi.advanceTimersByTimeAsync(9 * minute);
  rig.answer({ done: true });
  expect(await rig.relay.askAgain(await reply, new EventEmitter())).toEqual({ done: true });
});

it('gives a hook up when the mod hangs up', async () => {
  vi.useFakeTimers();
  const [rig, response] = [heldRelay(), new EventEmitter()];
  void rig.relay.take({ asked: 'batch' }, response);
  await vi.advanceTimersByTimeAsync(1);
  response.emit('close');
  expect(rig.hungUp).toBe(true);
});
