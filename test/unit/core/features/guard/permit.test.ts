import { classify } from '@core/classify';
import { english } from '@core/phrase';
import { parseSetting } from '@core/settings/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toolCall } from '../../../../../electron/agents/claude/tools';
import { Bench } from '../../../support/bench';
import { change, outcomeOf, run, setAway, working } from './support';

const root = '/home/dev/app';
const place = {
  cwd: root,
  root,
  home: '/home/dev',
  tempDirs: ['/tmp'],
  platform: 'posix',
  agentDirs: [],
  sentinelDirs: [],
};

function night(settings = {}) {
  const bench = working({ 'permit.enabled': true, ...settings });
  bench.world = { settings: { all: settings, projects: {} } };
  setAway(bench, true);
  return bench;
}

function request(bench, command, client = {}, tool = 'Bash', input = { command }) {
  const bare = toolCall(bench.newId(), tool, input, root);
  const view = { sandboxed: true, asksToLeave: false, reserved: false, ...client };
  const call = { ...bare, client: view, classification: classify(bare.action, place) };
  bench.request('tool.requested', { call });
  return call;
}

function fateOf(bench, call) {
  const { outcome = 'held', reason = '' } = bench.answerTo(call.id) ?? {};
  if (outcome === 'allowed') return bench.run.guard.unconfined.includes(call.id) ? 'outside' : 'inside';
  return reason.includes('left it for their approval') ? 'filed' : outcome;
}

const fate = (bench, command, client?) => fateOf(bench, request(bench, command, client));
const relaunches = (bench) => bench.effectsOf('agent.stop').length;

test.each([
  ['for f in *.txt; do cat "$f"; done', 'inside'],
  ['npm install left-pad && npm test', 'inside'],
  ['git add -A && git commit -m Work', 'inside'],
  ['npm install -g left-pad', 'filed'],
  ['npm test && git push', 'filed'],
  ['npm publish', 'filed'],
  ['echo a > ~/notes.txt', 'filed'],
  ['docker compose up -d', 'filed'],
  ['rm -rf "$(cat list)"', 'filed'],
  ['git reset --hard', 'denied'],
])('under the permit, %s is %s', (command, expected) => {
  expect(fate(night(), command)).toBe(expected);
});

test('a permission that the user set is not loosened, even where it equals the default', () => {
  expect(fate(night({ 'permissions.install': 'ask' }), 'npm install')).toBe('filed');
  expect(fate(night({ 'permissions.commit': 'ask' }), 'git commit -m a')).toBe('filed');
  expect(fate(night({ 'permissions.delete': 'deny' }), 'rm -rf dist')).toBe('denied');
  expect(fate(night({ 'permissions.push': 'ask', 'permit.commands': ['git push'] }), 'git push')).toBe('filed');
  expect(fate(night(), 'npm test', { reserved: true })).toBe('passed');
});

test('a deletion waits to hear what it would lose', () => {
  const bench = night();
  const [output, work] = ['rm -rf dist', 'rm -r src'].map((command) => request(bench, command));
  expect([fateOf(bench, output), fateOf(bench, work)]).toEqual(['held', 'held']);
  expect(bench.effectsOf('loss.assess').map(({ targets }) => targets[0].path)).toEqual([`${root}/dist`, `${root}/src`]);
  bench.dispatch({ type: 'loss.assessed', gate: output.id, lost: [] });
  bench.dispatch({ type: 'loss.assessed', gate: work.id, lost: [`${root}/src`] });
  expect([fateOf(bench, output), fateOf(bench, work)]).toEqual(['inside', 'filed']);
  expect(english(bench.run.inbox.items[0].title)).toBe('Deletes what could not be brought back: src');
  expect(bench.run.guard.losses).toEqual({});
});

test('an approval runs that call outside, once', () => {
  const bench = night();
  expect(fate(bench, 'npm test', { asksToLeave: true })).toBe('filed');
  expect(english(bench.run.inbox.items[0].detail)).toContain('runs outside the sandbox');
  bench.answer('allow');
  expect([1, 2].map(() => fate(bench, 'npm test', { asksToLeave: true }))).toEqual(['outside', 'filed']);
});

test('a grant lets a lone push out, but nothing along with it', () => {
  const bench = night();
  setAway(bench, false);
  const push = request(bench, 'git push');
  bench.answer('allow-category');
  expect([fateOf(bench, push), fate(bench, 'git push origin b'), fate(bench, './a.sh; git push')]).toEqual([
    'outside',
    'outside',
    'held',
  ]);
});

test.each([
  ['docker compose up -d 2>&1 | tail -5', 'outside'],
  ['cd api && docker compose up', 'outside'],
  ['git push origin main', 'outside'],
  ['sh seed.sh', 'outside'],
  ['docker compose upgrade', 'filed'],
  ['docker compose up && ./other.sh', 'filed'],
  ['docker compose up $(./other.sh)', 'filed'],
  ['docker compose up; $NEXT', 'filed'],
  ['PATH=. docker compose up', 'filed'],
  ['cd ../other && docker compose up', 'filed'],
  ['docker compose up > ~/.profile', 'filed'],
  ['npm publish', 'filed'],
  ['git push --force', 'denied'],
])('with commands listed, %s is %s', (command, expected) => {
  expect(fate(night({ 'permit.commands': ['docker compose up', 'git push', 'npm', 'sh seed.sh'] }), command)).toBe(
    expected,
  );
});

test('"Always allow here" lists the leading words, and is offered only where it would help', () => {
  const bench = night();
  request(bench, 'docker compose up -d db');
  request(bench, 'npm test && echo a > ~/a');
  expect(bench.run.inbox.items.map(({ options }) => options.length)).toEqual([3, 2]);
  bench.answer('allow-always');
  expect(bench.effectsOf('permit.list')).toMatchObject([{ commands: ['docker compose up'] }]);
});

test('a listed local service is reached from inside', () => {
  const bench = night({ 'permit.hosts': ['localhost:8080'] });
  expect(['curl localhost:8080/a', 'curl localhost:9090'].map((command) => fate(bench, command))).toEqual([
    'inside',
    'filed',
  ]);
});

test('without a sandbox, only listed commands are covered', () => {
  const bench = night({ 'permit.commands': ['npm test'] });
  const fates = ['npm test', 'npm run build', 'npm install', 'rm -rf dist'].map((command) =>
    fate(bench, command, { sandboxed: false }),
  );
  expect(fates).toEqual(['outside', 'passed', 'filed', 'filed']);
});

test('whatever is joined to a listed command, nothing unlisted leaves the sandbox', () => {
  const part = fc.constantFrom('docker ps', './a.sh', 'git push', 'cd web', 'npm test', 'A=1 docker ps', 'eval "$X"');
  const joined = fc.tuple(fc.array(part, { minLength: 1, maxLength: 4 }), fc.constantFrom(' && ', '; ', ' | ', '\n'));
  const property = fc.property(joined, fc.boolean(), ([parts, joiner], asksToLeave) => {
    const result = fate(night({ 'permit.commands': ['docker ps'] }), parts.join(joiner), { asksToLeave });
    const isListed = parts.includes('docker ps') && parts.every((one) => one === 'docker ps' || one === 'cd web');
    expect(result === 'outside').toBe(isListed);
  });
  fc.assert(property, { seed: 11, numRuns: 100 });
});

test('a live run takes the permit up before its next command, once, and keeps its conversation', () => {
  const bench = working();
  setAway(bench, true);
  const running = run(bench, 'sleep 60');
  change(bench, { 'permit.enabled': true });
  bench.finish(running);
  expect(relaunches(bench)).toBe(0);
  const next = run(bench, 'npm install');
  expect([relaunches(bench), outcomeOf(bench, next), bench.run.inbox.items]).toEqual([1, undefined, []]);
  bench.dispatch({ type: 'agent.exited', crashed: false });
  expect(bench.effectsOf('agent.launch').at(-1).resume.sessionId).toBe(bench.sessionId);
  bench.startContext('resume');
  expect(bench.receive()).toMatch(/I restarted .* sandbox.* did not run.* carry on/);
  expect([fate(bench, 'npm install'), relaunches(bench)]).toEqual(['inside', 1]);
});

test('background work is not cut short for it, and an idle run drops it at once', () => {
  const busy = working();
  busy.shell('npm test', { backgroundId: 'b1' });
  change(busy, { 'permit.enabled': true });
  busy.shell('ls');
  busy.stop('Waiting', [{ id: 'b1', kind: 'shell', description: 'npm test', endless: false }]);
  const idle = Bench.started({ 'permit.enabled': true });
  change(idle, { 'permit.enabled': false });
  expect([relaunches(busy), relaunches(idle)]).toEqual([0, 1]);
});

test('a refusal names Sentinel, the deciding part, and the id that the card and the answer carry', () => {
  const bench = night();
  const [first, again] = [1, 2].map(() => bench.answerTo(request(bench, 'npm test && git push').id).reason);
  const [reference] = /#\w+/.exec(first);
  expect(first).toMatch(/^Sentinel here.*because of `git push`.*other work and tools are not affected/);
  expect(again).toBe(first);
  expect(english(bench.run.inbox.items[0].detail)).toContain(reference);
  bench.answer('allow');
  expect(bench.finish(request(bench, 'ls')).join()).toContain(reference);
});

test('a question asked while away becomes a decision, once, and its answer reaches the agent', () => {
  const bench = night();
  const questions = [{ text: 'Which colour?', options: ['Red', 'Blue (Recommended)'] }];
  const calls = [1, 2].map(() => request(bench, '', { questions }, 'AskUserQuestion', {}));
  const [decision, ...others] = bench.run.decisions.open;
  expect([decision, others]).toMatchObject([{ options: ['Red', 'Blue'], recommended: 'Blue' }, []]);
  for (const { id } of calls) expect(bench.answerTo(id).reason).toContain(decision.id);
  bench.answer('1');
  expect(bench.finish(request(bench, 'ls')).join()).toMatch(/Which colour[^]*Red/);
});

test("an ended run's approvals say so until it resumes, and can be dismissed together", () => {
  const bench = night();
  for (const command of ['git push', 'npm publish']) request(bench, command);
  const live = bench.run.inbox.items;
  bench.dispatch({ type: 'agent.exited', crashed: false });
  for (const { detail } of bench.run.inbox.items) expect(english(detail)).toContain('This run has ended');
  bench.dispatch({ type: 'run.resume' });
  expect(bench.run.inbox.items).toEqual(live);
  bench.dispatch({ type: 'agent.exited', crashed: false });
  bench.answer('dismiss-all');
  expect([bench.run.inbox.items, bench.run.away.filed]).toEqual([[], []]);
});

test('hosts and commands are read as people type them', () => {
  const hosts = parseSetting('permit.hosts', 'https://API.example.com/v1, *.example.org\r\nlocalhost:5432');
  expect(hosts).toEqual(['api.example.com', '*.example.org', 'localhost:5432']);
  expect(parseSetting('permit.commands', 'docker  compose up *\r\nnpm test')).toEqual([
    'docker compose up',
    'npm test',
  ]);
  for (const input of ['*', '*.com']) expect(() => parseSetting('permit.hosts', input)).toThrow('one host a line');
  expect(() => parseSetting('permit.commands', 'a && b')).toThrow('leading words');
});
