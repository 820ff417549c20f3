import { turnHalted } from '@core/prompts/handoff';
import type { GateAnswer } from '@core/run/gates/feature';
import { z } from 'zod';
import type { Caller } from '../agent';

export type AnswerHook = (body: unknown, caller: Caller) => Promise<object>;

const common = z.object({ session_id: z.string(), cwd: z.string(), agent_id: z.string().optional() });
const tool = { tool_name: z.string(), tool_input: z.record(z.string(), z.unknown()) };
const toolUse = { ...tool, tool_use_id: z.string(), duration_ms: z.number().optional() };
const text = z.string().catch('');
const figure = z.number().optional().catch(undefined);
const name = z.string().optional().catch(undefined);

const backgroundTask = z.object({ id: z.string(), type: text, status: text, description: text, command: name });

const cron = z.object({ schedule: text, recurring: z.boolean().catch(false), prompt: text });

const payloads = {
  SessionStart: {
    source: z.enum(['startup', 'clear', 'compact', 'resume', 'fork']).catch('startup'),
    transcript_path: z.string(),
    model: name,
    context_tokens: figure,
    prompt_cache_likely_expired: z.boolean().catch(false),
    estimated_cache_write_usd: figure,
  },
  UserPromptSubmit: { prompt: z.string() },
  PreToolUse: toolUse,
  PermissionRequest: tool,
  PermissionDenied: { ...toolUse, reason: text },
  Elicitation: { mcp_server_name: text, message: text },
  PostToolUse: { ...toolUse, tool_response: z.unknown() },
  PostToolUseFailure: { ...toolUse, error: text },
  PostToolBatch: { tool_calls: z.array(z.object({ tool_use_id: z.string() })).catch([]) },
  Stop: {
    last_assistant_message: text,
    model: name,
    background_tasks: z.array(backgroundTask).catch([]),
    session_crons: z.array(cron).catch([]),
  },
  StopFailure: { error: text, last_assistant_message: text },
  Interrupt: {},
  Notification: { message: text, notification_type: text },
  SubagentStart: { agent_id: z.string(), agent_type: text },
  SubagentStop: { agent_id: z.string() },
  PreCompact: { trigger: text },
  PreModelSwitch: {
    from_model: z.string(),
    to_model: z.string(),
    context_tokens: figure,
    prompt_cache_warm: z.boolean().catch(false),
    estimated_cache_write_usd: figure,
  },
  PostModelSwitch: { to_model: z.string() },
};

export type HookEvent = keyof typeof payloads;
export type HookPayload<Event extends HookEvent> = z.output<typeof common> &
  z.output<z.ZodObject<(typeof payloads)[Event]>>;

export const hookEvents = Object.keys(payloads) as HookEvent[];

/**
 * The bridge passes these on, and SessionStart, for a fraction of the time that the client spends on a hook from its
 * settings. The guard's hook is never among them: a mod that fails is skipped, and the tool would run.
 */
export const relayedEvents: readonly HookEvent[] = ['PostToolUse', 'PostToolUseFailure', 'PostToolBatch', 'Stop'];

const shapes = new Map(hookEvents.map((event) => [event as string, common.extend(payloads[event])]));

/** Undefined for an event that Sentinel does not know; throws for a known one of another shape. */
export function parseHook(body: unknown): { event: HookEvent; payload: never } | undefined {
  const event = String((body as { hook_event_name?: unknown } | null)?.hook_event_name);
  const shape = shapes.get(event);
  return shape && { event: event as HookEvent, payload: shape.parse(body) as never };
}

/** The core's answer in the client's words. An empty object leaves the client's own flow as it is. */
export function hookAnswer(
  event: HookEvent,
  { outcome, reason, context, model, halts }: GateAnswer,
  input?: object,
): object {
  // Nobody reads an abandoned answer unless the run is ending, and then the tool must not run.
  const denied = outcome === 'denied' || (outcome === 'abandoned' && event === 'PreToolUse');
  const decision = denied ? 'deny' : outcome === 'allowed' ? 'allow' : undefined;
  const specific = (fields: object): object =>
    Object.values(fields).some((value) => value !== undefined)
      ? { hookSpecificOutput: { hookEventName: event, ...fields } }
      : {};

  if (halts && context.length === 0) return { continue: false, stopReason: turnHalted };
  if (event === 'Elicitation') return specific({ action: denied ? 'decline' : undefined });
  if (event === 'PermissionRequest') return specific({ decision: decision && { behavior: decision, message: reason } });
  if (event === 'PreToolUse' || event === 'PreModelSwitch') {
    const updatedInput = input && model && !denied ? { ...input, model } : undefined;
    return specific({ permissionDecision: decision, permissionDecisionReason: reason, updatedInput });
  }
  return denied ? { decision: 'block', reason } : specific({ additionalContext: context.join('\n\n') || undefined });
}

const aboutCall = (fields: object): object => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });

export const callRefusal = (reason: string): object =>
  aboutCall({ permissionDecision: 'deny', permissionDecisionReason: reason });

/** Allows a call with another input. */
export const callRewrite = (updatedInput: object): object => aboutCall({ permissionDecision: 'allow', updatedInput });
