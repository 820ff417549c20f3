import type { GateAnswer } from '@core/run/gates/feature';
import { z } from 'zod';

const text = z.string().catch('');
const tool = {
  tool_name: z.string(),
  tool_input: z.record(z.string(), z.unknown()),
  mcp_context: z.object({ server_name: z.string(), tool_name: z.string() }).optional().catch(undefined),
};

const hook = <Event extends string, Shape extends z.ZodRawShape>(event: Event, shape: Shape) =>
  z.object({ hook_event_name: z.literal(event), session_id: z.string(), cwd: z.string(), ...shape });

export const hookPayload = z.discriminatedUnion('hook_event_name', [
  hook('SessionStart', { source: z.enum(['startup', 'resume', 'clear']).catch('startup'), transcript_path: text }),
  hook('BeforeAgent', { prompt: z.string() }),
  hook('BeforeTool', tool),
  hook('AfterTool', { ...tool, tool_response: z.object({ llmContent: text, error: z.unknown().optional() }) }),
  hook('AfterAgent', { prompt_response: text }),
  hook('Notification', { message: text }),
]);

export type Hook = z.output<typeof hookPayload>;
export type ToolHook = Extract<Hook, { tool_name: string }>;

export const hookEvents = hookPayload.options.map(({ shape }) => shape.hook_event_name.value);

/** The core's answer in Gemini CLI's words. A hook cannot answer its permission dialog, so `allowed` only passes. */
export function hookAnswer(event: Hook['hook_event_name'], { outcome, reason, context }: GateAnswer): object {
  if (outcome === 'denied' || (outcome === 'abandoned' && event === 'BeforeTool')) return { decision: 'deny', reason };
  const added = context.join('\n\n');
  if (!added) return {};
  if (event === 'AfterAgent') return { decision: 'deny', reason: added };
  return { hookSpecificOutput: { hookEventName: event, additionalContext: added } };
}
