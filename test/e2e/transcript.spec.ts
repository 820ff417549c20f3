import { appendFileSync } from 'node:fs';
import { expect, say, test } from '../support';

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
