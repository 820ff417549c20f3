import type { Resource } from '../features/load/pressure';

const names = { cpu: 'CPU', memory: 'memory' };

export const underPressure = (over: readonly Resource[]): string =>
  `Sentinel: this machine's ${over.map((resource) => names[resource]).join(' and ')} use is above the ceiling that the user set. ` +
  'Carry on, but for the next few minutes run builds, tests and subagents one at a time, with few workers.';

export const refusedUnderPressure = (minutes: number): string =>
  `Sentinel did not start this: the machine stayed above the user's load ceiling for the ${minutes} min that it waited. ` +
  'Do lighter work meanwhile, or end your turn. You will be told when the load has dropped.';

export const pressureEnded = (summary: string): string =>
  `Sentinel: heavy work can start again. If you still need it, retry what was turned down: ${summary}`;

export const stoppedByUser = (summary: string): string =>
  `Sentinel: the user stopped this command to free the machine, so its result says nothing about the code: ${summary}`;
