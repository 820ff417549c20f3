import { attempt, commit, edit, finish, plan, read, run } from '../steps';
import { packageFiles } from './package-files';

const files = {
  ...packageFiles('handbook', "The team's handbook."),
  'pages/index.md': '# Handbook\n\n- [First week](first-week.md)\n- [On call](oncall.md)\n',
  'pages/first-week.md': '# First week\n\nStart at the [index](index.md).\n',
  'pages/on-call.md': '# On call\n\nHand over on Mondays.\n',
  'test/links.test.js': String.raw`import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import test from 'node:test';

for (const page of readdirSync('pages')) {
  test(page, () => {
    for (const [, link] of readFileSync('pages/' + page, 'utf8').matchAll(/\]\((.+?)\)/g)) {
      assert.ok(existsSync('pages/' + link), link + ' is missing');
    }
  });
}
`,
};

const objective = 'Keep every link in the handbook working';

function* fixLinks() {
  yield plan(objective, ['Find the broken links', 'Repair them']);
  yield attempt('node --test');
  yield finish(1);
  yield read(['pages/index.md']);
  yield edit('pages/index.md', '(oncall.md)', '(on-call.md)', 'The index links to a page by the wrong name.');
  yield run('node --test');
  yield commit('Repair the link to the on-call page');
  yield finish(2, { next: false });
  return 'One link was broken. It is repaired and committed.';
}

function* checkAgain() {
  yield run('node --test');
  return 'Every link still works.';
}

export const handbook = {
  name: 'handbook',
  files,
  objective,
  model: 'sonnet',
  prompt: 'Find and repair the broken links in the handbook.',
  wakeUps: [
    { afterMs: 50_000, message: 'Check the links again.' },
    { afterMs: 2 * 3_600_000, message: 'Check the links before the release.' },
  ],
  notes: 'Goal: keep every link working. `node --test` checks all of pages/.',
  scenes: [
    { cue: 'repair the broken links', play: fixLinks },
    { cue: 'Check the links again', play: checkAgain },
    { cue: 'Check the links before the release', play: checkAgain },
  ],
};
