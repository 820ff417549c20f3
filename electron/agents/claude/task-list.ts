import type { RunEvent } from '@core/engine/types';
import type { StepUpdate } from '@core/run/milestones/merge';
import { z } from 'zod';
import type { HookPayload } from './hooks';

type ToolUse = HookPayload<'PostToolUse'>;

const title = z.string().trim().min(1);
const status = z.enum(['pending', 'in_progress', 'completed', 'deleted']).optional().catch(undefined);
const created = z.object({ task: z.object({ id: z.string(), subject: title }) });
const updated = z.object({ taskId: z.string(), subject: title.optional(), status });
const refused = z.object({ success: z.literal(false) });
const written = z.object({ todos: z.array(z.object({ content: title, status })) });

function stepsIn({
  tool_name: tool,
  tool_input: input,
  tool_response: response,
  ...use
}: ToolUse): StepUpdate[] | undefined {
  // Each session numbers its tasks from 1.
  const taskId = (id: string): string => `${use.session_id}/${id}`;
  if (tool === 'TaskUpdate') {
    const task = refused.safeParse(response).success ? undefined : updated.safeParse(input).data;
    return task && [{ taskId: taskId(task.taskId), title: task.subject, status: task.status }];
  }
  // A subagent may finish the run's steps, but its own plan is no part of them.
  if (use.agent_id) return undefined;
  if (tool === 'TodoWrite')
    return written.safeParse(input).data?.todos.map((todo) => ({ title: todo.content, status: todo.status }));
  const task = tool === 'TaskCreate' ? created.safeParse(response).data?.task : undefined;
  return task && [{ taskId: taskId(task.id), title: task.subject }];
}

/** The client's own task list feeds the milestones. */
export function taskListEvents(use: ToolUse): RunEvent[] {
  const steps = stepsIn(use);
  return steps ? [{ type: 'milestones.update', steps }] : [];
}
