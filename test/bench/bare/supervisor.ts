import { once } from 'node:events';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';

const mod = (socketPath) => `
async function listen($) {
  for (;;) {
    const { text } = await $.http.fetch('http://bare/next', { method: 'POST', body: '{}', socketPath: '${socketPath}', timeoutMs: 600000 });
    const { prompt } = JSON.parse(text);
    await (prompt ? $.prompt.submit({ text: prompt, asUser: true }) : $.command.run({ command: 'clear' }));
  }
}
export function register(on) {
  on('session.start', async ($, event, next) => {
    $.clock.after(0, () => listen($));
    return next(event);
  });
}`;

/** The least that can supervise the client: hooks that answer `{}`, and a mod that clears and submits when told. */
export async function bareSupervisor(sandbox, name, events, onHook = () => undefined) {
  const orders = [];
  const polls = [];
  const deliver = () => orders.length > 0 && polls.shift()?.end(JSON.stringify(orders.shift()));
  const serve = async (request, response) => {
    const body = await json(request);
    if (request.url === '/next') polls.push(response);
    else {
      response.end('{}');
      onHook(body);
    }
    deliver();
  };
  const socketPath = join(sandbox.dir, `${name}.sock`);
  const hooks = createServer((request, response) => void serve(request, response)).unref();
  await once(hooks.listen(0, '127.0.0.1'), 'listening');
  createServer((request, response) => void serve(request, response))
    .listen(socketPath)
    .unref();

  const url = `http://127.0.0.1:${hooks.address().port}/hook`;
  const hookFor = (event) =>
    event === 'SessionStart'
      ? { type: 'command', command: `curl -s --noproxy '*' --data-binary @- ${url}` }
      : { type: 'http', url };
  const settings = {
    hooks: Object.fromEntries(events.map((event) => [event, [{ hooks: [hookFor(event)] }]])),
    permissions: { allow: ['Edit(./NEXT_SESSION_PROMPT.md)'] },
  };
  sandbox.write(
    `${name}/.claude-plugin/plugin.json`,
    JSON.stringify({ name: 'bare', version: '1.0.0', description: 'Baseline' }),
  );
  sandbox.write(`${name}/hooks/hooks.json`, '{"modules":["./register.js"]}');
  const folder = dirname(dirname(sandbox.write(`${name}/hooks/register.js`, mod(socketPath))));
  return {
    args: ['--settings', sandbox.write(`${name}.json`, JSON.stringify(settings)), '--plugin-dir', folder],
    order(order) {
      orders.push(order);
      deliver();
    },
  };
}
