import { readFileSync } from 'node:fs';
import { classify } from '@core/guard/classify';
import { expect, test } from 'vitest';
import { bash, categoriesIn, labelled, shell, windows } from './support';

const reported = readFileSync('test/fixtures/guard/commands.jsonl', 'utf8').trim().split('\n');

test.each(reported.map((line) => JSON.parse(line)))('$kind: $command', ({ command, must, mustNot }) => {
  const classification = bash(command);
  const found = categoriesIn(classification);
  expect(found).toEqual(expect.arrayContaining(must));
  expect(found.filter((category) => mustNot.includes(category))).toEqual([]);
  expect(classification.unclear).toBeUndefined();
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
