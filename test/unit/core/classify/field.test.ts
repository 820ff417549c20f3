import { readdirSync, readFileSync } from 'node:fs';
import { verdictOf } from '@core/classify';
import { defaultVerdicts } from '@core/classify/categories';
import { expect, test } from 'vitest';
import { bash } from './support';

const linesOf = (name) => readFileSync(`test/fixtures/guard/${name}`, 'utf8').trim().split(/\r?\n/);
const verdictOn = (command) => verdictOf(bash(command), defaultVerdicts).verdict;

test.each(linesOf('field.jsonl').map((line) => JSON.parse(line)))('$kind: $command', ({ command, want }) => {
  expect(want === 'not-default' ? ['ask', 'deny'] : [want]).toContain(verdictOn(command));
});

/** Each file lists commands under `## stopped`, then look-alikes under `## free`. */
const rounds = readdirSync('test/fixtures/guard')
  .filter((name) => /^field-\d+\.txt$/.test(name))
  .flatMap((name) => {
    const lines = linesOf(name);
    return lines.flatMap((command, at) =>
      command.startsWith('## ') ? [] : { command, stopped: at < lines.indexOf('## free') },
    );
  });

test.each(rounds)('stopped is $stopped: $command', ({ command, stopped }) => {
  expect(verdictOn(command) !== 'default').toBe(stopped);
});
