import type { RunEvent } from '@core/run/types';
import type { HookPayload } from './hooks';

export const taskListEvents = (_use: HookPayload<'PostToolUse'>): RunEvent[] => [];
