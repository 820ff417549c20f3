import { join, relative } from 'node:path';
import type { GateRequest } from '@core/run/gates/feature';
import type { Exchange } from '../../host/listener';
import { newId } from '../../host/run-handle';
import type { LaunchSite } from '../agent';
import { callClassifier } from '../calls';
import { geminiHome } from '../place';
import type { Conversation } from './conversation';
import { type Hook, hookAnswer, hookPayload, type ToolHook } from './hooks';
import { toolCall } from './tools';

const maxOutputLength = 4000;

/** Turns hooks into events, and the core's answers back into Gemini CLI's words. */
export function observeHooks(site: LaunchSite, conversation: Conversation): (exchange: Exchange) => Promise<object> {
  const { run, env, folder } = site;
  const classified = callClassifier(site);

  /** Hooks name neither the call nor who makes it. */
  function finish(hook: ToolHook, output: string, failed: boolean): GateRequest {
    const reported = toolCall(newId(), hook);
    const { calls } = run.state.turn;
    const call =
      calls.find(({ fingerprint }) => fingerprint === reported.fingerprint) ??
      calls.find(({ tool }) => tool === reported.tool) ??
      classified(reported);
    const ok = !failed && !(call.action.kind === 'shell' && /^Exit Code: (?!0)/m.test(output));
    // The process group differs each time, which would hide that a command keeps failing in the same way.
    const own = output.replaceAll(/^(<\/?untrusted_context>|Process Group PGID: \d+)$/gm, '').trim();
    run.dispatch({ type: 'tool.finished', call, ok, output: own.slice(-maxOutputLength) });
    // While a subagent runs, the result may be its own, and nothing for the main conversation may ride on it.
    const subagentId = calls.find(({ id, action }) => action.kind === 'agent' && id !== call.id)?.id;
    return { type: 'tools.settled', gate: newId(), callIds: [call.id], subagentId };
  }

  function translate(hook: Hook): GateRequest | void {
    conversation.catchUp();
    switch (hook.hook_event_name) {
      case 'SessionStart': {
        // The launch's home goes with the process, so the transcript is known by its place in the user's own.
        const transcript = join(geminiHome(env), relative(join(folder, 'home'), hook.transcript_path));
        return conversation.start(hook.session_id, hook.source, transcript);
      }
      case 'BeforeAgent':
        return conversation.prompted(hook.prompt);
      case 'BeforeTool': {
        const call = classified(toolCall(newId(), hook));
        return { type: 'tool.requested', gate: call.id, call };
      }
      case 'AfterTool':
        return finish(hook, hook.tool_response.llmContent, Boolean(hook.tool_response.error));
      case 'AfterAgent':
        return run.state.turn.current && conversation.ended(hook.prompt_response);
      case 'Notification':
        return run.dispatch({ type: 'input.needed', message: hook.message });
    }
  }

  return async ({ body, response }) => {
    const hook = hookPayload.parse(body);
    const request = translate(hook);
    if (!request) return {};
    const answer = await site.decide(request, response);
    if (request.type === 'turn.ending' && answer.context.length > 0)
      conversation.sequel.expect(request.gate, answer.context.join('\n\n'));
    return hookAnswer(hook.hook_event_name, answer);
  };
}
