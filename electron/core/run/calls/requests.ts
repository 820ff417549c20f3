import type { Run } from '../../engine/types';
import type { GateRequest } from '../gates/feature';

export type CallRequest = Extract<GateRequest, { call: object }>;

/** The tool calls and permission prompts that wait at a gate and that nothing has denied, oldest first. */
export const undecidedCalls = ({ gates }: Run): CallRequest[] =>
  Object.values(gates).flatMap(({ request, denial }) => (denial === undefined && 'call' in request ? [request] : []));
