import { classify } from '@core/classify';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bash, categoriesIn, labelled, place, shell } from './support';

const seeded = { seed: 7, numRuns: 1000 };
const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const commands = fc.constantFrom(...labelled.filter(({ powershell }) => !powershell).map(({ command }) => command));

test('any text gets an answer whose spans lie inside it', () => {
  const syntax = fc.constantFrom(
    ...'$( ) ${ } { ( ` " \' \\ | & ; < > <<E @ @" # , rm -r pwsh cmd /c eval'.split(' '),
    ' ',
    '\n',
  );
  const text = fc
    .array(fc.oneof(syntax, syntax, commands, fc.string({ unit: 'binary' })), { maxLength: 20 })
    .map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, fc.constantFrom('bash', 'powershell'), (command, dialect) => {
      const spans = classify(shell(command, dialect), place).findings.flatMap(({ span }) => span ?? []);
      expect(spans.filter(({ start, end }) => start < 0 || start > end || end > command.length)).toEqual([]);
    }),
    seeded,
  );
});

test('quoting a command as prose adds no category', () => {
  const prose = fc.constantFrom(
    (text) => `echo ${quoted(text)}`,
    (text) => `grep -rn ${quoted(text)} docs`,
    (text) => `git commit -m ${quoted(text)}`,
    (text) => `git commit -m "$(cat <<'PROSE'\n${text}\nPROSE\n)"`,
    (text) => `cat > notes.md <<'PROSE'\n${text}\nPROSE`,
    (text) => `node -e ${quoted(`console.log(${JSON.stringify(text)})`)}`,
    (text) => `ls # ${text.replaceAll('\n', ' ')}`,
  );
  fc.assert(
    fc.property(commands, prose, (command, mention) => {
      expect(categoriesIn(bash(mention(command)))).toEqual(categoriesIn(bash(mention('words'))));
    }),
    seeded,
  );
});

test('wrapping a command loses no category', () => {
  const wrapper = fc.constantFrom(
    (text) => `sudo -u root timeout 5 bash -lc ${quoted(text)}`,
    (text) => `env A=1 nohup sh -c ${quoted(text)} &`,
    (text) => `eval ${quoted(text)}`,
    (text) => `bash <<< ${quoted(text)}`,
    (text) => `out=$(${text}\n)`,
    (text) => `if true; then\n${text}\nfi`,
    (text) => `for round in 1; do\n${text}\ndone`,
    (text) => `true && (\n${text}\n) | cat`,
  );
  fc.assert(
    fc.property(commands, fc.array(wrapper, { minLength: 1, maxLength: 3 }), (command, wrappers) => {
      const wrapped = wrappers.reduce((text, wrap) => wrap(text), command);
      expect(categoriesIn(bash(wrapped))).toEqual(expect.arrayContaining(categoriesIn(bash(command))));
    }),
    seeded,
  );
});
