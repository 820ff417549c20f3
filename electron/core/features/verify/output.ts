import { mask } from '../../mask';

const keptLength = 6000;
const maxFailures = 200;

const failureLine = /\b(fail(s|ed|ing|ures?)?|\w*errors?|panicked|not ok)\b|[✖✗×●]/i;
const ranNoTests =
  /\bno tests? (ran|found|to run|were found|files|specified)|^[#ℹ] (tests|pass) 0$|\b(running|ran|collected) 0 (tests|items)|\b0 (passing|passed|examples)\b|\bTests run: 0\b|\b\d+ skipped\b/im;
const ranTests =
  /\b[1-9]\d* (passed|passing|examples?|specs?|pass)\b|\b[1-9]\d* tests?[,)]|\b(Ran|Executed) [1-9]|^[#ℹ] pass [1-9]|^ok\s+\S+\s+([\d.]+s|\(cached\))|^ok \d(?!.*# (SKIP|TODO))|\bTests run: [1-9]|\bPassed:\s+[1-9]|^(--- )?PASS\b/im;
const testRunner = /test|spec\b|\b(jest|mocha|tox|nox|ava|bats|phpunit|prove|cypress)\b|\b(mvn|gradlew?)\b/i;

/** The end of an output as a terminal would have left it, fit to keep and to show. */
export function endOf(output: string): string {
  const shown = mask(output.slice(-2 * keptLength).replaceAll(/\r+\n/g, '\n')).replaceAll(/^.*\r/gm, '');
  return shown.slice(-keptLength).toWellFormed().trim();
}

/** The lines that tell of a failure, without the figures and temporary names that differ from one run to the next. */
export function failuresIn(output: string): string[] {
  const lines = output.split('\n').filter((line) => failureLine.test(line.slice(0, 300)));
  const steady = lines.map((line) =>
    mask(line.slice(0, 300))
      .replaceAll(/[\d.]+ ?m?s\b|\/tmp\/\S+|0x[\da-f]+/gi, '')
      .replaceAll(/\d+/g, '0')
      .trim(),
  );
  return [...new Set(steady)].slice(-maxFailures);
}

/** Whether a check that passed gives reason to think that any test ran: a count of them, or else a runner's name. */
export function showsTests(command: string, output: string): boolean {
  if (ranTests.test(output)) return true;
  return !ranNoTests.test(output) && (testRunner.test(command) || /^(> |\$ ).*(test|jest|mocha)/m.test(output));
}
