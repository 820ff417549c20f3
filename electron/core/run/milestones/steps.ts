import type { CheckResult } from '../checks/feature';

export type StepStatus = 'todo' | 'doing' | 'verifying' | 'blocked' | 'done' | 'dropped';

export interface Evidence {
  files: string[];
  /** Those that passed after the last edit. */
  checks: CheckResult[];
}

export interface Step extends Evidence {
  id: string;
  title: string;
  status: StepStatus;
  /** Its name in the agent's own task list. */
  taskId?: string;
  /** Of a finished step's files, as they were when it finished or a check last passed. */
  stamp?: string;
  /** It is done, but its files have changed since. */
  stale?: boolean;
}

export const isUnderWay = ({ status }: Step): boolean => status === 'doing' || status === 'verifying';
export const isClosed = ({ status }: Step): boolean => status === 'done' || status === 'dropped';

export const currentStep = (steps: Step[]): Step | undefined =>
  steps.find(isUnderWay) ?? steps.find(({ status }) => status === 'todo');

export const progressOf = (steps: Step[]): { done: number; total: number } => ({
  done: steps.filter(({ status }) => status === 'done').length,
  total: steps.filter(({ status }) => status !== 'dropped').length,
});
