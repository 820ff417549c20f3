import { resolve } from 'node:path';
import type { ClientView } from '@core/features/guard/permit/client-view';
import { doorRefused } from '@core/prompts/guard';
import type { ClassifiedCall } from '@core/run/agent/events';
import { z } from 'zod';
import type { Caller, LaunchSite } from '../agent';
import { realPath } from '../place';
import { type AnswerHook, callRefusal, callRewrite } from './hooks';
import type { ClaudeSandbox } from './sandbox';
import { disallowedIn, mayMatch, shellPatterns } from './shell-rules';
import { type ClaudeSettings, settingsLayers } from './user-settings';

const question = z.object({ question: z.string(), options: z.array(z.object({ label: z.string() })).catch([]) });

const toolHook = z.looseObject({
  hook_event_name: z.string(),
  permission_mode: z.string().optional(),
  tool_use_id: z.string().optional(),
  tool_input: z.looseObject({}),
});

type ToolHook = z.output<typeof toolHook>;

/**
 * Stands around the observer. It tells the guard how the client would treat each call, and sends a command through the
 * sandbox's door when the guard has let it out.
 */
export function withPermit(
  site: LaunchSite,
  given: ClaudeSettings,
  sandbox: ClaudeSandbox | undefined,
  observe: (site: LaunchSite) => AnswerHook,
): AnswerHook {
  const { run, cwd, env } = site;
  const hooks = new Map<string, ToolHook>();

  /** The client would match its rules against the door's line instead, so they are read here, as they are now. */
  function ownRules(): { denied: string[]; reserved: string[] } {
    const { managed, user, project } = settingsLayers(cwd, env);
    const rules = (kind: 'ask' | 'deny'): string[] =>
      [...managed, user, ...project, given].flatMap(({ permissions }) => permissions?.[kind] ?? []);
    const denied = shellPatterns([...rules('deny'), ...disallowedIn(run.state.process.options.args)]);
    const excluded = [...managed, user, given].flatMap((layer) => layer.sandbox?.excludedCommands ?? []);
    const unconfined = sandbox ? excluded.map((pattern) => pattern.replace(/([: ]\*)?$/, ' *')) : [];
    return { denied, reserved: [...denied, ...shellPatterns(rules('ask')), ...unconfined] };
  }

  const editsOutside = ({ action, cwd: from }: ClassifiedCall): boolean =>
    action.kind === 'edit' &&
    action.paths.some(
      (path) => path.startsWith('~') || !sandbox?.covers(realPath(resolve(from, path)), run.state.process.root ?? cwd),
    );

  function viewOf(call: ClassifiedCall, { permission_mode: mode, tool_input: input }: ToolHook): ClientView {
    const questions = z.array(question).safeParse(input.questions).data;
    const isPermitted = run.settings['permit.enabled'];
    return {
      sandboxed: sandbox !== undefined && !editsOutside(call),
      asksToLeave: input.dangerouslyDisableSandbox === true,
      reserved: mode === 'plan' || (isPermitted && mayMatch(ownRules().reserved, call)),
      questions: questions?.map((one) => ({ text: one.question, options: one.options.map(({ label }) => label) })),
    };
  }

  const answer = observe({
    ...site,
    decide(request, caller) {
      const hook = hooks.get(request.gate);
      if (request.type !== 'tool.requested' || !hook) return site.decide(request, caller);
      return site.decide({ ...request, call: { ...request.call, client: viewOf(request.call, hook) } }, caller);
    },
  });

  async function answerCall(id: string, hook: ToolHook, caller: Caller): Promise<object> {
    const { command } = hook.tool_input;
    if (typeof command === 'string' && sandbox?.namesDoor(command)) return callRefusal(doorRefused);
    hooks.set(id, hook);
    const answered = await answer(hook, caller).finally(() => hooks.delete(id));
    const call = run.state.turn.calls.find((started) => started.id === id);
    if (!sandbox || call?.action.kind !== 'shell' || !run.state.guard.unconfined.includes(id)) return answered;
    if (mayMatch(ownRules().denied, call)) return answered;
    const { dangerouslyDisableSandbox: _ignored, ...input } = hook.tool_input;
    return callRewrite({ ...input, command: sandbox.letOut(call.action.command) });
  }

  return (body, caller) => {
    const hook = toolHook.safeParse(body).data;
    if (hook?.hook_event_name === 'PreToolUse' && hook.tool_use_id) return answerCall(hook.tool_use_id, hook, caller);
    const command = hook?.tool_input.command;
    if (!hook || !sandbox || typeof command !== 'string') return answer(body, caller);
    return answer({ ...hook, tool_input: { ...hook.tool_input, command: sandbox.originalOf(command) } }, caller);
  };
}
