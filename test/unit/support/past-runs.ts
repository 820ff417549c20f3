import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRun } from '@core/engine/engine';
import { features } from '@core/features';
import { currentFormat } from '../../../electron/store/migrations';

/** Puts a run with one context into the store at `home`, as the app would have left it. */
export function storePastRun(
  home,
  { id, project = '/work/app', objective = '', at = Date.now(), phase = 'exited', usd = 1, journal = [] },
) {
  const run = structuredClone(createRun({ id, project, createdAt: at - 3_600_000 }, features));
  Object.assign(run.process, { phase, endedAt: at });
  run.turn.objective = objective;
  run.instructions.first = objective;
  run.usage.contexts = [
    {
      sessionId: id,
      agent: 'claude',
      transcript: '',
      startedAt: run.createdAt,
      prompted: false,
      costUsd: usd,
      costOffset: 0,
    },
  ];
  const folder = join(home, 'runs', id);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'run.json'), JSON.stringify({ format: currentFormat, run }));
  const entries = [{ kind: 'cost', sessionId: id, usd }, ...journal];
  writeFileSync(
    join(folder, 'journal.jsonl'),
    entries.map((entry) => `${JSON.stringify({ at, ...entry })}\n`).join(''),
  );
}
