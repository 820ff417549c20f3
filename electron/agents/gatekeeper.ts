import type { GateAnswer, GateRequest } from '@core/run/gates/feature';
import type { Host } from '../host/host';
import type { RunHandle } from '../host/run-handle';
import type { Caller } from './agent';

export type Decide = (run: RunHandle, request: GateRequest, caller?: Caller) => Promise<GateAnswer>;

/** Holds an agent's request open until the core has answered it. */
export function keepGates({ effects }: Host): Decide {
  const waiting = new Map<string, (answer: GateAnswer) => void>();
  effects.handle('gate.answer', ({ gate, answer }, run) => {
    waiting.get(`${run.id}/${gate}`)?.(answer);
    waiting.delete(`${run.id}/${gate}`);
  });
  return (run, request, caller) =>
    new Promise((resolve) => {
      const key = `${run.id}/${request.gate}`;
      waiting.set(key, resolve);
      run.dispatch(request);
      if (!waiting.has(key)) return;
      caller?.once('close', () => {
        if (waiting.has(key)) run.dispatch({ type: 'gate.abandon', gate: request.gate });
      });
    });
}
