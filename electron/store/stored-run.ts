import { createRun } from '@core/engine/engine';
import type { Run } from '@core/engine/types';
import { features } from '@core/features';
import { z } from 'zod';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function filledIn(stored: unknown, initial: unknown): unknown {
  if (!isRecord(stored) || !isRecord(initial)) return stored ?? initial;
  const known = Object.entries(initial).map(([key, value]) => [key, filledIn(stored[key], value)]);
  return { ...stored, ...Object.fromEntries(known) };
}

/** Slices belong to their features. One that a file lacks, or a field of one, starts from its initial state. */
export const storedRun: z.ZodType<{ run?: Run }> = z.object({
  run: z
    .looseObject({ id: z.string(), project: z.string(), createdAt: z.number() })
    .transform(({ id, project, createdAt, ...slices }) => {
      return filledIn(slices, createRun({ id, project, createdAt }, features)) as Run;
    }),
});
