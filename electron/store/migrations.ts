import { toFormat2 } from './format-2';

export type Stored = Record<string, unknown>;

/** Entry `n` turns a file of format `n + 1` into the next. `kind` is the file's name without its ending. */
const migrations: ((data: Stored, kind: string) => Stored)[] = [toFormat2];

export const currentFormat = migrations.length + 1;

export const migrate = (data: Stored, format: number, kind: string): Stored =>
  migrations.slice(format - 1).reduce((older, step) => step(older, kind), data);
