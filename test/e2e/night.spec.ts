import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { minute } from '@core/format';
import { bash, callTool, expect, held, httpError, newestText, say, test, wholeText, write } from '../support';
import { setClockAhead } from './clock';

const args = ['--allowedTools', 'Bash,Write,Agent'];
const notesRequest = 'time to hand this work over';
const expensive = { usage: { output_tokens: 10_000 } };

const milestones = (...steps) => callTool('mcp__sentinel__milestones', { steps });
const timesHeard = (script, text) => script.main().filter((request) => newestText(request).includes(text)).length;

/** Plays a generator: it yields each reply, and is given what the model hears next. */
function play(script, story, start = Promise.resolve()) {
  script.route = async (request) => {
    if (request.kind !== 'main') return undefined;
    await start;
    return story.next(newestText(request)).value;
  };
}

function* writeNotes(project) {
  yield write(join(project, 'NEXT_SESSION_PROMPT.md'), `Notes of ${Date.now()}\nSTATUS: continue\n`);
  yield say('The notes are written.');
}

function* workUntilAskedForNotes(project, cost) {
  while (!(yield bash('echo working', cost)).includes(notesRequest));
  yield* writeNotes(project);
}

function* lighthouseNight(project) {
  yield milestones(
    { id: 'lamp', title: 'Fit the lamp', status: 'doing' },
    { id: 'lens', title: 'Grind the <b>lens</b>', status: 'todo' },
  );
  yield write(join(project, 'lamp.js'), 'export const lamp = true;\n');
  yield bash('node --test');
  yield bash('git add lamp.js && git commit -m "Fit the lamp"');
  yield milestones({ id: 'lamp', status: 'done' });
  yield* workUntilAskedForNotes(project, { tokens: 300_000 });
  yield callTool('mcp__sentinel__decision_request', {
    question: 'Which colour is the light?',
    options: ['White', 'Red'],
  });
  yield say('The lamp is fitted. I also made forty commits.');
  yield write(join(project, 'lens.js'), 'export const lens = true;\n');
  yield* workUntilAskedForNotes(project, { tokens: 300_000 });
  yield bash('git add lens.js && git commit -m "Grind the lens"');
  yield milestones({ id: 'lens', status: 'done' });
  yield say('The lens is ground.');
  yield say('The stairs are swept.');
}

function* harbourNight(project) {
  // The repository has no remote, so this would do nothing if it got through.
  yield bash('git push origin main');
  // A reset five minutes ago, as after a laptop's sleep: the nudge is already due.
  yield httpError(429, 'rate_limit_error', `Usage limit reached|${Math.floor(Date.now() / 1000) - 300}`);
  yield bash('sentinel watch "in 20m" --wake fresh look at the tide tables');
  yield say('Parked.');
  yield* writeNotes(project);
  yield bash('node --test missing.test.js');
  yield say('The tests fail.');
}

test('three runs get through a night with no input, and the report matches', async ({
  sentinel,
  sandbox,
  model,
  desktop,
}) => {
  const [lighthouse, harbour, tide] = ['lighthouse', 'harbour', 'tide'].map((name) => sandbox.project(name));
  let leave;
  const nightfall = new Promise<void>((resolve) => (leave = resolve));
  play(model.project(lighthouse), lighthouseNight(lighthouse), nightfall);
  play(model.project(harbour), harbourNight(harbour), nightfall);
  play(model.project(tide), workUntilAskedForNotes(tide, expensive), nightfall);

  await sentinel.launch();
  await sentinel.set('away', 'on');
  const ids = [];
  for (const project of [lighthouse, harbour, tide])
    ids.push(await sentinel.open({ project, prompt: 'Work through the night', args }));
  for (const mission of ['Grind the lens', 'Sweep the stairs'])
    await sentinel.output('queue', mission, '--run', ids[0]);
  await sentinel.output('budget', '--usd', '$1', '--action', 'finish', '--run', ids[2]);
  const isKeptAwake = () =>
    sentinel.app.evaluate(({ powerSaveBlocker }) => [0, 1, 2].filter((id) => powerSaveBlocker.isStarted(id)));
  expect(await isKeptAwake()).toEqual([0]);
  leave();

  const patience = { timeout: 150_000 };
  await expect.poll(() => timesHeard(model.project(lighthouse), 'Sweep the stairs'), patience).toBe(1);
  await expect
    .poll(() => sentinel.runs(), patience)
    .toMatchObject([{ state: 'idle' }, { state: 'paused' }, { state: 'paused' }]);
  await expect.poll(() => sentinel.view(ids[1]), patience).toMatchObject({ notes: { coversWork: true } });
  await setClockAhead(sentinel, ids[1], 20 * minute);
  await expect.poll(() => timesHeard(model.project(harbour), 'missing.test.js'), patience).toBe(1);
  await expect
    .poll(() => sentinel.runs(), patience)
    .toMatchObject([
      { state: 'idle', handoffs: 2, waiting: 1 },
      { state: 'idle', handoffs: 1, waiting: 1 },
      { state: 'paused', handoffs: 0, waiting: 0 },
    ]);
  expect(timesHeard(model.project(harbour), 'time to try again')).toBe(1);
  expect(timesHeard(model.project(harbour), 'this is a wake-up')).toBe(1);
  expect(wholeText(await model.project(harbour).waitFor('this is a wake-up'))).not.toContain('git push origin main');
  expect(readFileSync(join(tide, 'NEXT_SESSION_PROMPT.md'), 'utf8')).toContain('STATUS');
  await expect.poll(isKeptAwake).toEqual([]);

  const report = JSON.parse(await sentinel.output('report', '--json'));
  const costs = (await sentinel.runs()).map(({ costUsd }) => expect.closeTo(costUsd, 4));
  expect(report.runs.map(({ figures }) => figures)).toMatchObject([
    {
      milestones: 2,
      missions: 2,
      handoffs: 2,
      decisions: 1,
      commits: 2,
      checksPassed: 1,
      refusals: 0,
      costUsd: costs[0],
    },
    { refusals: 0, limits: 1, wakeUps: 1, handoffs: 1, checksFailed: 1, commits: 0, costUsd: costs[1] },
    { handoffs: 0, refusals: 0, costUsd: costs[2] },
  ]);
  expect(report.runs[0].files).toEqual(['lamp.js', 'lens.js']);
  // It starts to finish early enough to end near its budget of $1.
  expect(report.runs[2].figures.costUsd).toBeGreaterThan(0.7);
  expect(report.runs[2].figures.costUsd).toBeLessThan(1.1);
  expect(report.needs.map(({ runId }) => runId)).toEqual(ids);
  const ofOneRun = JSON.parse(await sentinel.output('report', '--json', '--since', '８ｈ', '--run', ids[1]));
  expect(ofOneRun.runs.map(({ id }) => id)).toEqual([ids[1]]);
  const markdown = await sentinel.output('report');
  expect(markdown).toMatch(/Needs you[^#]+Which colour[^#]+git push origin main[^#]+Paused at its budget/);
  expect(markdown).toContain('Grind the \\<b\\>lens');

  await sentinel.set('away', 'off');
  await desktop.clickNotification('3 things need you');
  const page = await sentinel.page('#/home/report');
  await expect(page.getByRole('main').getByRole('region', { name: '· lighthouse (main)' })).toContainText(
    'Grind the <b>lens</b>',
  );
  await expect(page.getByRole('region', { name: 'Needs you' }).getByRole('button')).toHaveCount(3);
});

test('a budget stops a subagent in mid-turn, and a wake-up outlives the app', async ({ sentinel, model }) => {
  const briefing = held(
    callTool('Agent', {
      description: 'Dig',
      prompt: 'Dig',
      subagent_type: 'general-purpose',
      run_in_background: false,
    }),
  );
  let isEndless = true;
  model.reply(briefing);
  model.route = ({ kind }) =>
    kind === 'subagent' ? (isEndless ? bash('echo digging', expensive) : say('Dug.')) : undefined;
  await sentinel.launch();
  await sentinel.set('budget.all.usd', '1');
  const id = await sentinel.open({ prompt: 'Dig a well', args });
  briefing.release();
  await expect.poll(() => sentinel.status(id), { timeout: 60_000 }).toMatchObject({ state: 'needs-you' });
  expect((await sentinel.status(id)).costUsd).toBeLessThan(1.8);
  const page = await sentinel.window(id);
  isEndless = false;
  await page.getByRole('button', { name: 'Let this run go on' }).click();
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'idle', waiting: 0 });

  expect((await sentinel.cli('watch', 'at', '3', 'look', '--run', id)).stderr).toMatch(
    /ambiguous: .*(03|15):00 or .*(03|15):00/,
  );
  await sentinel.command('window.show', { name: 'session', runId: id, intent: 'panel:operations' });
  await page.getByLabel('When to wake').fill('at 3');
  await page.getByRole('button', { name: 'Set the wake-up' }).click();
  await page.getByRole('button', { name: /3:00\sPM/ }).click();
  await expect.poll(() => sentinel.status(id)).toMatchObject({ state: 'paused' });
  await page.getByRole('button', { name: 'Cancel the wake-up' }).click();

  await sentinel.output('watch', '１０分後', '--check', 'the', 'well', '--wake', 'warm', '--run', id);
  await sentinel.kill();
  await sentinel.launch();
  expect(await sentinel.status(id)).toMatchObject({ state: 'interrupted' });
  await setClockAhead(sentinel, id, 10 * minute);
  await expect.poll(() => timesHeard(model, '--check the well'), { timeout: 60_000 }).toBe(1);
  expect(wholeText(await model.waitFor('check the well'))).toContain('Dig a well');
});
