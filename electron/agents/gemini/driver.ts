import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { phrase, Refusal } from '@core/phrase';
import { withoutMentions } from '@core/prompts/cascade';
import { asPlainText } from '@core/prompts/turn';
import type { AgentDriver, LaunchSite } from '../agent';
import { answerMcp } from '../mcp';
import { Conversation } from './conversation';
import { writeLaunchHome } from './launch-home';
import { observeHooks } from './observer';
import { approvalMode } from './permissions';
import { typePrompt } from './screen';
import { obstacleToHooks } from './user-settings';
import { watchScreen } from './watcher';

/** One launch of Gemini CLI: it observes with hooks, and acts by typing. */
export function driveGemini(site: LaunchSite): AgentDriver {
  const { host, run, request, cwd, env } = site;
  const obstacle = obstacleToHooks(cwd, env);
  if (obstacle && !run.state.cascade.consented)
    throw new Refusal(phrase('{{cause}} It is not started unguarded without your consent.', { cause: obstacle }));

  const resumed = request.resume && existsSync(request.resume.transcript) ? request.resume.sessionId : undefined;
  const sessionId = resumed ?? randomUUID();
  const conversation = new Conversation(site);
  const answerHook = observeHooks(site, conversation);
  const grant = host.listener.grant('loopback', (exchange) =>
    exchange.path === '/mcp' ? answerMcp(site, exchange) : answerHook(exchange),
  );
  const launchEnv = writeLaunchHome(site, grant.token, !obstacle);
  const closing = new AbortController();
  watchScreen(site, conversation, closing.signal, obstacle && sessionId).catch((error: unknown) =>
    host.log.error("Could not watch Gemini CLI's screen", error),
  );

  return {
    args: [
      ...(request.model ? ['--model', request.model] : []),
      `--approval-mode=${approvalMode(run.state.process.options, run.state.permissionMode.wanted)}`,
      resumed ? '--resume' : '--session-id',
      sessionId,
    ],
    env: launchEnv,
    async send(messageId, message) {
      const { sent } = conversation;
      const text = withoutMentions(asPlainText(message));
      sent.expect(messageId, text);
      await typePrompt(run.ensureTerminal(), text, () => !closing.signal.aborted && sent.isExpected(messageId));
    },
    close() {
      closing.abort();
      grant.revoke();
    },
  };
}
