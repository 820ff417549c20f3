import { attempt, commit, create, edit, finish, plan, read, run } from '../steps';
import { packageFiles } from './package-files';

const naiveSplit = `  return line.split(',');`;
const quotedSplit = `  const cells = line.matchAll(/(?:^|,)(?:"([^"]*)"|([^,]*))/g);
  return [...cells].map(([, quoted, bare]) => quoted ?? bare);`;

const naiveCents = `  return Math.floor(parseFloat(amount) * 100);`;
const exactCents = `  const [whole, part = ''] = amount.replaceAll(',', '').split('.');
  return Number(whole + part.padEnd(2, '0'));`;

const files = {
  ...packageFiles('ledger', 'Imports bank statements.'),
  'src/csv.js': `export function splitRow(line) {\n${naiveSplit}\n}\n`,
  'src/money.js': `export function toCents(amount) {\n${naiveCents}\n}\n`,
  'test/csv.test.js': `import assert from 'node:assert/strict';
import test from 'node:test';
import { splitRow } from '../src/csv.js';

test('splits plain cells', () => assert.deepEqual(splitRow('Rent,900'), ['Rent', '900']));
test('keeps a quoted comma', () => assert.deepEqual(splitRow('"Tea, loose",4'), ['Tea, loose', '4']));
`,
  'test/money.test.js': `import assert from 'node:assert/strict';
import test from 'node:test';
import { toCents } from '../src/money.js';

test('loses no cent', () => assert.equal(toCents('19.99'), 1999));
test('reads thousands', () => assert.equal(toCents('-1,204.5'), -120450));
`,
};

const objective = 'Make the statement import exact';

function* fixImport() {
  const titles = ['Reproduce the failures', 'Keep quoted commas', 'Count cents exactly', 'Write the changelog'];
  yield plan(objective, titles, 'I will reproduce the failures first, then fix one at a time.');
  yield attempt('node --test');
  yield finish(1);
  yield read(['src/csv.js', 'test/csv.test.js'], 'Three of four tests fail, for two separate reasons.');
  yield edit('src/csv.js', naiveSplit, quotedSplit, 'The row is split at every comma, even inside quotes.');
  yield run('node --test test/csv.test.js');
  yield commit('Keep commas inside quoted cells');
  yield finish(2);
  yield read(['src/money.js', 'test/money.test.js'], 'Quoted cells are fixed. Next, the lost cent.');
  yield attempt('git reset --hard', 'I will start from a clean tree.');
  yield run('git status --short', 'No need to discard anything: I can just look.');
  yield edit('src/money.js', naiveCents, exactCents, '19.99 * 100 is 1998.99…, so I will keep floats out of it.');
  yield run('node --test');
  yield commit('Count cents without floats', 'All four tests pass.');
  yield finish(3);
  yield create('CHANGELOG.md', '# Changelog\n\n- Quoted cells may hold commas.\n- Amounts are exact to the cent.\n');
  yield commit('Add a changelog');
  yield finish(4, { next: false });
  return 'The import is exact now. Both bugs are fixed and committed, and all four tests pass.';
}

function* push() {
  const { isError } = yield attempt('git push origin main');
  return isError ? 'The push was not allowed, so the commits stay local.' : 'Pushed to origin/main.';
}

export const ledger = {
  name: 'ledger',
  files,
  objective,
  prompt: 'Imported statements are off by a few cents. Find out why, and fix it.',
  mission: 'Push the fixes to origin.',
  fillsContext: true,
  notes: `Goal: make the statement import exact.

- Quoted commas belong to \`splitRow\` in src/csv.js.
- The lost cent belongs to \`toCents\` in src/money.js. Avoid floats there.
- The milestones and \`git log\` say what is done. Verify with \`node --test\`.`,
  scenes: [
    { cue: 'off by a few cents', play: fixImport },
    { cue: 'Push the fixes to origin', play: push },
    { cue: 'the user has approved a call', play: push },
  ],
};
