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
      if (order.action) void serve($, order);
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

// The end of a batch follows its last result at once, and then one request carries both.
const resultsWaitMs = 20;
const maxTextLength = 8000;
const results = [];
let resultsSent = Promise.resolve();
let resultsTimer;

const withShortTexts = (value) =>
  JSON.parse(
    JSON.stringify(value ?? null, (_key, part) => (typeof part === 'string' ? part.slice(-maxTextLength) : part)),
  );

function takeResults() {
  resultsTimer?.cancel();
  resultsTimer = undefined;
  return results.splice(0);
}

function sendResults($) {
  const told = takeResults();
  resultsSent = resultsSent.then(() => post($, 'hooks', { told })).catch(() => undefined);
}

function tellResult($, hook, next) {
  results.push({ ...hook, tool_response: withShortTexts(hook.tool_response) });
  resultsTimer ??= $.clock.after(resultsWaitMs, () => sendResults($));
  return next(hook);
}

// The status line reports nothing during a burst of calls, nor while only subagents work.
async function figuresAt($, { session_id: sessionId, agent_id: subagentId }) {
  const { cost, context } = await $.session.usage().catch(() => ({}));
  return { sessionId, usd: cost?.usd, tokens: subagentId ? undefined : context?.tokens };
}

async function ask($, asked, figures) {
  const told = takeResults();
  const [known] = await Promise.all([figures, resultsSent]);
  let answer = await post($, 'hooks', { told, figures: known, asked });
  while (answer.heldAs) answer = await post($, 'held', answer);
  return answer;
}

/** Adds Sentinel's answer, which is in a settings hook's words, to those of the user's own hooks. */
function joined(answer, theirs) {
  const context = answer.hookSpecificOutput?.additionalContext;
  return {
    ...theirs,
    ...(context && { additionalContext: [...(theirs?.additionalContext ?? []), context] }),
    ...(answer.decision === 'block' && { block: answer.reason }),
    ...(answer.continue === false && { preventContinuation: true, stopReason: answer.stopReason }),
  };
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

  on('classic.SessionStart', async ($, hook, next) => joined(await ask($, hook), await next(hook)));
  on('classic.PostToolUse', ($, hook, next) => tellResult($, hook, next));
  on('classic.PostToolUseFailure', ($, hook, next) => tellResult($, hook, next));
  on('classic.Stop', async ($, hook, next) => joined(await ask($, hook, figuresAt($, hook)), await next(hook)));
  on('classic.PostToolBatch', async ($, hook, next) => {
    const calls = hook.tool_calls.map(({ tool_use_id }) => ({ tool_use_id }));
    return joined(await ask($, { ...hook, tool_calls: calls }, figuresAt($, hook)), await next(hook));
  });

  on('classic.SubagentStop', async ($, hook, next) => {
    await ask($, undefined, figuresAt($, hook));
    return next(hook);
  });

  // Sentinel cannot know at Stop whether one of the user's hooks will keep the turn going.
  on('turn.complete', async ($, event, next) => {
    if (!event.agentId) await post($, 'over', {}).catch(() => undefined);
    return next(event);
  });
}
