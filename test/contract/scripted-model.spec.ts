import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BareClient, callTool, expect, held, httpError, newestText, say, test, wholeText, write } from '../support';

test('the real client works against the scripted model', async ({ model, sandbox }) => {
  const [shop, blog] = [sandbox.project('shop'), sandbox.project('shop 日本')];
  const script = model.project(shop);
  const last = held(say('The file is written.', { tokens: 123_000 }));
  script.reply(write(join(shop, 'a.txt'), 'from the script'), last);
  model.project(blog).reply('Only for the other project.');

  const statusFile = join(sandbox.tmp, 'status.json');
  const settings = {
    permissions: { allow: ['Write'] },
    statusLine: { type: 'command', command: `cat > ${statusFile}` },
  };
  const client = new BareClient(sandbox, {
    project: shop,
    args: ['Write a file', '--settings', JSON.stringify(settings)],
  });
  const other = new BareClient(sandbox, { project: blog, args: ['Hello'] });

  await test.step('each project gets its own replies', async () => {
    await other.waitFor('Only for the other project.');
    await last.requested();
    expect(readFileSync(join(shop, 'a.txt'), 'utf8')).toBe('from the script');
    expect(script.main().map(({ cwd }) => cwd)).toEqual([shop, shop]);
    expect(wholeText(script.main()[1])).toContain('Write a file');
    expect(newestText(script.main()[1])).toContain('a.txt');
    expect(newestText(script.main()[1])).not.toContain('Write a file');
  });

  await test.step('a held reply arrives on release, with its context size', async () => {
    expect(client.screen()).not.toContain('The file is written.');
    last.release();
    await client.waitFor('The file is written.');
    await expect.poll(() => readFileSync(statusFile, 'utf8')).toContain('"total_input_tokens":123000');
  });

  await test.step('subagents and forks leave the queue alone', async () => {
    script.route = ({ kind }) => (kind === 'subagent' || kind === 'fork' ? `Answer for a ${kind}.` : undefined);
    script.reply(callTool('Agent', { description: 'Look', prompt: 'Look around' }));
    client.submit('Send an agent');
    await script.waitFor('Look around', 'subagent');
    await script.waitFor('Answer for a subagent.');

    model.project(blog).route = script.route;
    other.submit('/btw still there?');
    await model.project(blog).waitFor('still there?', 'fork');
    await other.waitFor('Answer for a fork.');
  });

  await test.step('an HTTP error reaches the screen', async () => {
    script.reply(httpError(429, 'rate_limit_error', 'Scripted limit'));
    client.submit('Once more');
    await client.waitFor('Scripted limit');
  });
});
