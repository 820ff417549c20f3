import type { z } from 'zod';
import type { RunHandle } from './run-handle';

export interface AgentTool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  /** Returns the text for the model. A Refusal becomes a tool error. */
  call(input: z.output<Input>, run: RunHandle): string | Promise<string>;
}
