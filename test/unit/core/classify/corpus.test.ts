import { readFileSync } from 'node:fs';
import { classify } from '@core/classify';
import { expect, test } from 'vitest';
import { bash, categoriesIn, labelled, shell, windows } from './support';

const cases = ['commands', 'batch-1', 'batch-2', 'batch-3', 'batch-4'].flatMap((name) =>
  readFileSync(`test/fixtures/guard/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);

test.each(cases.filter(({ knownLimit }) => !knownLimit))('$kind: $command', ({ command, must, mustNot }) => {
  const classification = bash(command);
  const found = categoriesIn(classification);
  expect(found).toEqual(expect.arrayContaining(must));
  expect(found.filter((category) => mustNot.includes(category))).toEqual([]);
  expect(classification.unclear).toBeUndefined();
});

test.each(cases.filter(({ knownLimit }) => knownLimit))('the docs list as a limit: $command', ({ command, must }) => {
  expect(categoriesIn(bash(command))).not.toEqual(expect.arrayContaining(must));
});

test.each(labelled)('$kind: $command', ({ command, must, may, powershell }) => {
  const classification = powershell ? classify(shell(command, 'powershell'), windows) : bash(command);
  const tolerated = ['network', 'edit', 'commit', ...may];
  const found = categoriesIn(classification).filter(
    (category) => must.includes(category) || !tolerated.includes(category),
  );
  expect(found).toEqual(must.toSorted());
  expect(classification.unclear).toBeUndefined();
});
