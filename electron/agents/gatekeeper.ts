import type { ServerResponse } from 'node:http';
import type { GateAnswer, GateRequest } from '@core/run/gates/feature';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';

export type Decide = (run: RunHandle, request: GateRequest, response?: ServerResponse) => Promise<GateAnswer>;

/** Holds an agent's request open until the core has answered it. */
export function keepGates({ effects }: Host): Decide {
  const waiting = new Map<string, (answer: GateAnswer) => void>();
  effects.handle('gate.answer', ({ gate, answer }, run) => {
    waiting.get(`${run.id}/${gate}`)?.(answer);
    waiting.delete(`${run.id}/${gate}`);
  });
  return (run, request, response) =>
    new Promise((resolve) => {
      const key = `${run.id}/${request.gate}`;
      waiting.set(key, resolve);
      run.dispatch(request);
      if (!waiting.has(key)) return;
      response?.once('close', () => {
        if (waiting.has(key)) run.dispatch({ type: 'gate.abandon', gate: request.gate });
      });
    });
}
