import { phrase } from '@core/phrase';
import { goalCarried } from '@core/prompts/session';
import type { ClassifiedCall } from '@core/run/agent/events';
import type { GateRequest } from '@core/run/gates/feature';
import { newId } from '../../host/run-handle';
import type { LaunchSite } from '../agent';
import { callClassifier } from '../calls';
import type { SentPrompt } from '../sent-prompt';
import { Background, endedTasks } from './background';
import type { GoalSetter } from './goal';
import { type AnswerHook, hookAnswer, type HookEvent, type HookPayload, parseHook } from './hooks';
import { cancelFormOnceAway } from './menus';
import type { Meter } from './meter';
import { originOf } from './prompt-origin';
import { watchStopHooks } from './stop-hooks';
import { taskListEvents } from './task-list';
import { toolCall } from './tools';
import { clientVariables } from './user-settings';
import { defaultUsableWindow, modelWindow } from './windows';

const maxOutputLength = 4000;
const dialogNotices = new Set(['agent_needs_input', 'elicitation_dialog', 'elicitation_url_dialog']);

type Translations = { [Event in HookEvent]: (payload: HookPayload<Event>) => GateRequest | void };
type ToolUse = HookPayload<'PreToolUse'>;

/** Turns hooks into events, and the core's answers back into the client's words. */
export function observeHooks(site: LaunchSite, meter: Meter, sent: SentPrompt, goal: GoalSetter): AnswerHook {
  const { run, host } = site;
  const classified = callClassifier(site);
  const background = new Background();

  const readCall = (use: ToolUse): ClassifiedCall =>
    run.state.turn.calls.find(({ id }) => id === use.tool_use_id) ??
    classified(toolCall(use.tool_use_id, use.tool_name, use.tool_input, use.cwd, use.agent_id));

  function finish(use: ToolUse, ok: boolean, output: string, backgroundId?: string): void {
    const result = { ok, output: output.slice(-maxOutputLength), durationMs: use.duration_ms, backgroundId };
    run.dispatch({ type: 'tool.finished', call: readCall(use), ...result });
  }

  const translations: Translations = {
    SessionStart(start) {
      const { session_id: sessionId, source, cwd, model, transcript_path: transcript, context_tokens: tokens } = start;
      const lapse = { cacheLapsed: start.prompt_cache_likely_expired, estimatedUsd: start.estimated_cache_write_usd };
      const hadAnswers = run.state.usage.tokens !== undefined;
      const announce = (): void =>
        run.dispatch({
          type: 'context.started',
          agent: 'claude',
          sessionId,
          source,
          cwd,
          model,
          transcript,
          resumed: tokens ? { tokens, ...lapse } : undefined,
          isConversationLost: source === 'startup' && site.request.resume !== undefined && hadAnswers,
        });
      meter.follow(sessionId, transcript, announce, source === 'fork');
      return source === 'compact' ? { type: 'context.compacted', gate: newId() } : undefined;
    },
    UserPromptSubmit({ prompt }) {
      // One that the client takes while a turn is ending starts another, or joins the one that goes on.
      run.dispatch({ type: 'turn.over' });
      const messageId = sent.claim(prompt);
      const origin = messageId ? 'sentinel' : originOf(prompt, run.state.schedules.pending);
      if (origin === 'background')
        for (const task of endedTasks(prompt)) run.dispatch({ type: 'background.finished', ...task });
      return { type: 'prompt.submitted', gate: newId(), text: prompt, origin, messageId };
    },
    PreToolUse(use) {
      if (!use.agent_id) meter.catchUpSoon();
      return { type: 'tool.requested', gate: use.tool_use_id, call: readCall(use) };
    },
    PermissionRequest({ tool_name: tool, tool_input: input, cwd, agent_id: subagentId }) {
      // This hook has no call id, but the call has passed PreToolUse.
      const asked = toolCall(newId(), tool, input, cwd, subagentId);
      const running = run.state.turn.calls.filter((call) => call.tool === tool && call.subagentId === subagentId);
      const known =
        running.find(({ fingerprint }) => fingerprint === asked.fingerprint) ??
        running.find(({ summary }) => summary === asked.summary);
      return { type: 'permission.requested', gate: asked.id, call: { ...asked, id: known?.id ?? asked.id } };
    },
    PermissionDenied: (use) => run.dispatch({ type: 'tool.refused', call: readCall(use), reason: use.reason }),
    Elicitation: ({ mcp_server_name: server, message }) => ({ type: 'form.requested', gate: newId(), server, message }),
    PostToolUse(use) {
      background.noteTeammate(use);
      const { stdout, stderr, backgroundTaskId, agentId, isAsync } = Object(use.tool_response) as Record<
        string,
        unknown
      >;
      const backgroundId = backgroundTaskId ?? (isAsync ? agentId : undefined);
      const output = [stdout, stderr].filter((stream) => typeof stream === 'string').join('\n');
      finish(use, true, output, typeof backgroundId === 'string' ? backgroundId : undefined);
      for (const event of taskListEvents(use)) run.dispatch(event);
    },
    PostToolUseFailure: (use) => finish(use, false, use.error),
    PostToolBatch({ tool_calls: calls, agent_id: subagentId }) {
      if (!subagentId) meter.keepUp();
      return { type: 'tools.settled', gate: newId(), callIds: calls.map((call) => call.tool_use_id), subagentId };
    },
    Stop({ last_assistant_message: message, background_tasks: listed, session_crons: crons, model, cwd }) {
      meter.keepUp();
      const isServer = (command: string): boolean =>
        classified(toolCall(newId(), 'Bash', { command }, cwd)).classification.work.server;
      const schedules = crons.map(({ schedule, recurring, prompt }) => ({
        cron: schedule,
        isRecurring: recurring,
        prompt,
      }));
      const left = { background: background.tasks(listed, isServer), schedules };
      return { type: 'turn.ending', gate: newId(), message, model, ...left, isProvisional: true };
    },
    StopFailure({ error, last_assistant_message: message, agent_id: subagentId }) {
      if (!subagentId) run.dispatch({ type: 'turn.failed', error, message });
    },
    Interrupt: () => run.dispatch({ type: 'turn.interrupted' }),
    Notification({ notification_type: type, message }) {
      const isAskedAlready = Object.values(run.state.gates).some(
        ({ request }) => request.type === 'permission.requested',
      );
      // Some permission dialogs, such as the sandbox's about a host, have no hook of their own.
      if (dialogNotices.has(type) || (type === 'permission_prompt' && !isAskedAlready)) {
        if (!run.state.dialogs.inputNeeded) cancelFormOnceAway(run, host);
        run.dispatch({ type: 'input.needed', message });
      }
      if (type !== 'idle_prompt') return;
      run.dispatch({ type: 'turn.over' });
      // A prompt that one of the user's own hooks blocked starts no turn, and so never ends one.
      if (run.state.turn.current) run.dispatch({ type: 'turn.interrupted' });
    },
    SubagentStart({ agent_id: id, agent_type: agentType }) {
      background.working.add(id);
      run.dispatch({ type: 'subagent.started', id, agentType });
    },
    SubagentStop({ agent_id: id }) {
      background.working.delete(id);
      run.dispatch({ type: 'subagent.stopped', id });
    },
    PreCompact({ trigger, agent_id: subagentId }) {
      return subagentId ? undefined : { type: 'compaction.requested', gate: newId(), automatic: trigger === 'auto' };
    },
    PreModelSwitch({ from_model: from, to_model: to, context_tokens: tokens, prompt_cache_warm: warm, ...rest }) {
      const size = modelWindow(to, clientVariables(site.cwd, site.env));
      const costs = {
        tokens,
        warm,
        estimatedUsd: rest.estimated_cache_write_usd,
        window: size && defaultUsableWindow(size),
      };
      return { type: 'model.switching', gate: newId(), from, to, ...costs };
    },
    PostModelSwitch: ({ to_model: to }) => run.dispatch({ type: 'model.switched', to }),
  };

  function parse(body: unknown): ReturnType<typeof parseHook> {
    try {
      return parseHook(body);
    } catch (error) {
      host.log.error(`Run ${run.id} got a hook of an unknown shape`, error);
      run.dispatch({
        type: 'notice.raise',
        kind: 'warning',
        text: phrase('Claude Code sent a hook that Sentinel could not read. A newer Sentinel may be needed.'),
      });
      throw error;
    }
  }

  return async (body, caller) => {
    const hook = parse(body);
    const { prompt = '', tool_input: input } = (hook?.payload ?? {}) as Partial<ToolUse & { prompt: string }>;
    if (goal.claim(prompt)) return { decision: 'block', reason: goalCarried };
    const request = hook && translations[hook.event](hook.payload);
    if (!request) return {};
    const awaitStopHooks = hook.event === 'Stop' && !run.state.process.bridge ? watchStopHooks(run) : undefined;
    const answer = await site.decide(request, caller);
    void awaitStopHooks?.();
    return hookAnswer(hook.event, answer, input);
  };
}
