import { appendFileSync } from 'node:fs';
import { BareClient, expect, say, test } from '../support';

test('with no bridge, an unreadable transcript line is named, and the run goes on', async ({ sentinel, model }) => {
  model.reply(say('Begun.', { tokens: 30_000 }), say('Painted.', { tokens: 60_000 }));
  await sentinel.set('bridge.enabled', false);
  await sentinel.launch();
  const id = await sentinel.open({ prompt: 'Begin' });
  const page = await sentinel.window(id);
  const settlesAt = (tokens) =>
    expect.poll(() => sentinel.view(id)).toMatchObject({ summary: { state: 'idle' }, usage: { tokens } });
  await settlesAt(30_000);

  appendFileSync((await sentinel.view(id)).usage.contexts[0].transcript, '{"type":"assistant","message":7}\n');
  await sentinel.output('queue', 'Paint it', '--run', id);
  await expect(page.getByText('a transcript line that Sentinel could not read')).toBeVisible();
  await settlesAt(60_000);
});

test('the responses in a copied conversation are not taken for new ones', async ({ sentinel, sandbox, model }) => {
  model.reply(say('Full.', { tokens: 320_000 }), say('Trimmed.', { tokens: 30_000 }), say('Mine.', { tokens: 35_000 }));
  const original = new BareClient(sandbox, { args: ['Begin'] });
  await original.waitFor('Full.');
  original.submit('Trim it');
  await original.waitFor('Trimmed.');
  original.submit('/exit');
  await new Promise((resolve) => original.pty.onExit(resolve));

  await sentinel.launch();
  const runId = await sentinel.output('open', sandbox.project(), '--continue', '--prompt', 'Go on');
  await expect.poll(async () => (await sentinel.view(runId)).cache.tokens).toBeGreaterThan(34_000);
  const { entries } = await sentinel.value('journal.read', { runId, kinds: ['reading', 'rebuild'] });
  // The status line may have told where the copy began.
  expect(entries.filter(({ tokens }) => tokens !== 30_000)).toMatchObject([{ kind: 'reading', tokens: 35_000 }]);
  expect(model.main()).toHaveLength(3);
});
