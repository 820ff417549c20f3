import { mask } from '../../mask';
import { failureLine, passLine, ranNoTests, ranTests, testRunner } from './patterns';

const keptLength = 6000;
const maxEarlierLines = 10;
const maxLineLength = 200;
const maxFailures = 200;

function tellsOfFailure(line: string): boolean {
  const start = line.slice(0, maxLineLength);
  return failureLine.test(start) && !passLine.test(start);
}

const failureLines = (output: string): string[] =>
  output
    .split('\n')
    .filter(tellsOfFailure)
    .map((line) => mask(line.slice(0, keptLength)).slice(0, maxLineLength).toWellFormed().trim());

/** The end of an output as a terminal would have left it, after the first failures from the part that is cut. */
export function endOf(output: string, passed: boolean): string {
  const shown = output
    .split('\n')
    .map((line) => line.trimEnd().split('\r').at(-1))
    .join('\n');
  const end = mask(shown.slice(-2 * keptLength))
    .slice(-keptLength)
    .toWellFormed()
    .trim();
  const earlier = passed ? [] : failureLines(shown.slice(0, -keptLength)).slice(0, maxEarlierLines);
  return earlier.length > 0 ? [...earlier, '…', end].join('\n') : end;
}

/** Where to start reading: at the first line that tells of a failure, or else a few lines before the end. */
export function splitAtFailure(output: string, lastLines: number): { before: string[]; rest: string[] } {
  const lines = output.split('\n');
  const first = lines.findIndex(tellsOfFailure);
  const start = first < 0 ? -lastLines : first;
  return { before: lines.slice(0, start), rest: lines.slice(start) };
}

/** The lines that tell of a failure, without the figures and temporary names that differ from one run to the next. */
export function failuresIn(output: string): string[] {
  const steady = failureLines(output).map((line) =>
    line.replaceAll(/[\d.]+ ?m?s\b|\/tmp\/\S+|0x[\da-f]+/gi, '').replaceAll(/\d+/g, '0'),
  );
  return [...new Set(steady)].slice(-maxFailures);
}

/** Whether a check that passed gives reason to think that any test ran: a count of them, or else a runner's name. */
export function showsTests(command: string, output: string): boolean {
  if (ranTests.test(output)) return true;
  return !ranNoTests.test(output) && (testRunner.test(command) || /^(> |\$ ).*(test|jest|mocha)/m.test(output));
}
