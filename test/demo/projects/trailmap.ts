import { say } from '../../support';
import { askUser, commit, create, delegate, edit, finish, plan, read, run } from '../steps';
import { packageFiles } from './package-files';

const flatDistance = `  return Math.hypot(b.lat - a.lat, b.lon - a.lon) * 111.2;`;
const roundDistance = `  const half = (degrees) => Math.sin((degrees * Math.PI) / 360) ** 2;
  const cos = (degrees) => Math.cos((degrees * Math.PI) / 180);
  const h = half(b.lat - a.lat) + cos(a.lat) * cos(b.lat) * half(b.lon - a.lon);
  return 12742 * Math.asin(Math.sqrt(h));`;

const files = {
  ...packageFiles('trailmap', 'Measures hiking routes.'),
  'src/distance.js': `export function kilometres(a, b) {\n${flatDistance}\n}\n`,
  'src/route.js': `import { kilometres } from './distance.js';

export const length = (points) => points.slice(1).reduce((sum, to, n) => sum + kilometres(points[n], to), 0);
`,
};

/** It keeps one core busy for a while, which gives the load gauge something to show. */
const randomRoutes = `import assert from 'node:assert/strict';
import test from 'node:test';
import { length } from '../src/route.js';

const point = () => ({ lat: Math.random() * 80, lon: Math.random() * 90 });

test('a degree east is short in the north', () => {
  assert.equal(Math.round(length([{ lat: 60, lon: 0 }, { lat: 60, lon: 1 }])), 56);
});

test('no detour is a shortcut', () => {
  for (const end = Date.now() + 15_000; Date.now() < end; ) {
    const [from, via, to] = [point(), point(), point()];
    assert.ok(length([from, via, to]) >= length([from, to]) - 1e-6);
  }
});
`;

const units = {
  question: 'Which unit should routes be shown in?',
  context: 'The code measures in kilometres. Nothing says what readers expect.',
  options: ['Kilometres', 'Miles'],
  recommended: 'Kilometres',
};

const objective = 'Correct the length of northern routes';

function* fixDistances() {
  const titles = ['Find the cause', 'Use great circles', 'Test random routes', 'Choose the unit'];
  yield plan(objective, titles);
  yield delegate('Audit the callers', 'Find all that depends on kilometres().', 'A subagent can check the callers.');
  yield read(['src/distance.js']);
  yield finish(1);
  yield edit('src/distance.js', flatDistance, roundDistance, 'This formula treats the Earth as flat.');
  yield finish(2);
  yield create('test/route.test.js', randomRoutes);
  yield askUser(units, 'One choice is yours. I will leave the question and carry on.');
  yield run('node --test');
  yield commit('Measure along great circles');
  yield finish(3);
  return 'Northern routes have the right length, and the tests pass.';
}

function* recordUnit(heard) {
  const unit = units.options.find((option) => heard.includes(`Answer: ${option}`));
  if (!unit) return 'Your answer arrived. I am only the demo script, and know just the two that I offered.';
  yield create('settings.json', `{ "unit": "${unit.toLowerCase()}" }\n`, `${unit} it is.`);
  yield run('git add settings.json && git commit -qm "Record the unit"');
  yield finish(4, { next: false });
  return `The unit is recorded: ${unit.toLowerCase()}.`;
}

export const trailmap = {
  name: 'trailmap',
  files,
  objective,
  prompt: 'Routes in Norway come out far too long. Fix the distances.',
  notes: 'Goal: correct the length of northern routes. The formula is in src/distance.js; the unit is for the user.',
  scenes: [
    { cue: 'Routes in Norway', play: fixDistances },
    { cue: 'the user answered decision', play: recordUnit },
  ],
  subagent: [
    run('git grep -n kilometres'),
    read(['src/route.js']),
    read(['README.md']),
    say('Only src/route.js calls it, so the formula can change safely.'),
  ],
};
