import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync, Visitor } from 'vite';

const root = join(import.meta.dirname, '../../../..');

/** Each `t(…)` and `phrase(…)` call in a file. `key` is null where the first argument is not a string literal. */
export function callsIn(file: string, source: string) {
  const { program, errors } = parseSync(file, source);
  if (errors.length > 0) throw new Error(`${file}: ${errors[0]?.message}`);
  const calls: { key: string | null; place: string }[] = [];
  new Visitor({
    CallExpression({ callee, arguments: [first], start }) {
      if (callee.type !== 'Identifier' || !['t', 'phrase'].includes(callee.name)) return;
      calls.push({
        key: first?.type === 'Literal' && typeof first.value === 'string' ? first.value : null,
        place: `${file}:${source.slice(0, start).split('\n').length}`,
      });
    },
  }).visit(program);
  return calls;
}

export const callsInApp = () =>
  ['electron', 'renderer']
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
    )
    .filter((file) => /\.tsx?$/.test(file))
    .toSorted()
    .flatMap((file) => callsIn(file, readFileSync(join(root, file), 'utf8')));
