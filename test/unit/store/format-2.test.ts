import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Host } from '../../../electron/host/host';
import { scratchFolder } from '../support/scratch';

it('opens whole, with its history and checkpoints', async () => {
  const home = scratchFolder();
  cpSync(join(import.meta.dirname, '../../fixtures/store-2'), home, { recursive: true });
  const host = new Host(home, Promise.resolve({}));
  host.runs.restore();
  const run = host.runs.get(readdirSync(join(home, 'runs'))[0]);
  onTestFinished(() => run.dispose());

  const { queue, decisions, away, milestones, notices, summary, project } = run.view();
  expect(summary).toMatchObject({ state: 'interrupted', handoffs: 1, waiting: 2 });
  expect(queue.items).toMatchObject([{ text: 'Paint the door' }]);
  expect(decisions.open).toMatchObject([{ id: 'd1', question: 'Which colour?' }]);
  expect(away.filed).toMatchObject([{ call: expect.stringContaining('git push origin main') }]);
  expect(milestones.steps.map(({ title }) => title)).toEqual(['Lay the base', 'Fit the lamp']);
  expect(run.settings).toMatchObject({ 'budget.usd': 25, 'budget.all.usd': 40 });
  expect((await run.journal.read(0, ['handoff'])).entries).toMatchObject([{ number: 1, cause: 'user' }]);
  expect(host.workspaces.at(project).checkpoints(run.id)[0]).toMatchObject({ reason: 'start' });
  expect([host.world.state.problems, notices.warnings]).toEqual([[], []]);
});
