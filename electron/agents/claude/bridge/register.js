// The mod that runs inside Claude Code. It holds no policy: it does what Sentinel asks, and reports what it sees.
// Sentinel writes link.js beside each launch's copy.
import { link } from './link.js';

async function post($, path, body) {
  const response = await $.http.fetch(`${link.url ?? 'http://sentinel'}/${path}`, {
    method: 'POST',
    socketPath: link.socket,
    headers: { Authorization: `Bearer ${link.token}` },
    body: JSON.stringify(body),
    timeoutMs: 600_000,
  });
  return JSON.parse(response.text);
}

async function fork($, prompt) {
  const before = await $.session.usage();
  const { usage } = await $.model.fork({ prompt });
  const after = await $.session.usage();
  return { usage, usd: after.cost.usd - before.cost.usd };
}

async function perform($, { action, text }) {
  if (action === 'submit') return { dropped: (await $.prompt.submit({ text, asUser: true })).drop };
  if (action === 'fork') return fork($, text);
  await $.command.run({ command: action, args: text });
  return {};
}

async function serve($, order) {
  const result = await perform($, order).catch((error) => ({ error: String(error) }));
  await post($, 'result', { id: order.id, result }).catch(() => undefined);
}

async function listen($) {
  try {
    for (;;) {
      const order = await post($, 'next', {});
      if (order.action) $.clock.after(0, () => serve($, order));
    }
  } catch {
    $.clock.after(1000, () => listen($));
  }
}

async function introduce($) {
  const commands = await $.command.list();
  const hello = { commands: commands.map(({ name, plugin }) => ({ name, plugin })) };
  const { standby } = await post($, 'hello', hello).catch(() => ({}));
  if (standby) return;
  const description = "Sentinel's Control Room, or one of its commands";
  await $.command.register({
    name: 'cr',
    aliases: ['control-room'],
    description,
    argumentHint: '[command]',
    immediate: true,
  });
}

// The status line reports nothing during a burst of calls, nor while only subagents work. Nobody waits for this report,
// so it can arrive after a clear, and names the context that the step began in.
async function reportStep($, session, response) {
  const [sessionId, { cost, context }, currentId] = await Promise.all([session, $.session.usage(), $.session.id()]);
  const figures = sessionId === currentId ? { usd: cost.usd, contextTokens: context?.tokens } : {};
  await post($, 'step', { sessionId, response, ...figures });
}

export function register(on) {
  on('session.start', async ($, event, next) => {
    $.clock.after(0, () => listen($));
    // Other mods register their commands in this same event.
    const result = await next(event);
    $.clock.after(0, () => introduce($));
    return result;
  });

  on('command.run', { command: 'cr' }, async ($, event, next) => {
    const { text } = await post($, 'command', { line: event.args, origin: event.origin.kind });
    return text === undefined ? next(event) : { text, isTextDisplayOnly: true };
  });

  // Sentinel's Stop hook cannot know whether another will keep the turn going.
  on('turn.complete', async ($, event, next) => {
    if (!event.agentId) await post($, 'over', {}).catch(() => undefined);
    return next(event);
  });

  on('turn.step', async function* ($, event, next) {
    const session = $.session.id();
    const result = yield* next(event);
    reportStep($, session, event.agentId ? undefined : result.usage).catch(() => undefined);
    return result;
  });
}
