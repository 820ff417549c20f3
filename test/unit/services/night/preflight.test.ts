import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { minute } from '@core/format';
import { english } from '@core/phrase';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Host } from '../../../../electron/host/host';
import { preflightService } from '../../../../electron/services/night/preflight';
import { scratchFolder } from '../../support/scratch';

function app(env = {}) {
  const host = new Host(scratchFolder(), Promise.resolve(env));
  preflightService(host);
  host.settings.set('paths.claude', '/nowhere/claude');
  onTestFinished(() => host.close());
  return { host, call: host.commands.call, project: scratchFolder() };
}

/** Its check goes on until it is let go. */
function withSlowCheck() {
  const { host, call, project } = app({ PATH: '/usr/bin:/bin', HOME: scratchFolder() });
  const at = (name) => join(project, name);
  writeFileSync(at('check.sh'), 'echo $$ >> began; until test -e go; do sleep 0.02; done');
  host.settings.choose({ 'verify.command': 'sh check.sh', 'permit.commands': 'sh check.sh' });
  const began = () => (existsSync(at('began')) ? readFileSync(at('began'), 'utf8').match(/\d+/g) : null) ?? [];
  return { host, call, project, began, letGo: () => writeFileSync(at('go'), '') };
}

function moveTimeByHand() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

test('each warning of the pre-flight has a fix, and a probe that throws is one', async () => {
  const { host, call, project } = app();
  host.probes.push(() => Promise.reject(new Error('The check broke')));
  expect((await call('night.survey', { folder: project })).projects).toEqual([project]);
  const warnings = (await call('night.probe', { project })).filter(({ verdict, fix }) => verdict === 'warning' && fix);
  expect(warnings.map(({ subject }) => subject)).toEqual(['claude', 'sandbox', 'checkpoints', 'pre-flight']);
});

test('a probe that never answers is named, and the others are kept', async () => {
  const { host, call, project } = app();
  await call('night.probe', { project });
  moveTimeByHand();
  const hung = new Promise((resolve) => {
    host.workspaces.at(project).take = () => new Promise(() => resolve());
  });
  const probing = call('night.probe', { project });
  await hung;
  await vi.advanceTimersByTimeAsync(2 * minute);
  const findings = await probing;
  expect(findings.map(({ subject }) => subject)).toEqual(expect.arrayContaining(['claude', 'sandbox', 'checkpoints']));
  expect(findings.map(({ text }) => english(text))).toContain('No answer within 2m: checkpoints');
});

test("a project's slow check holds back no probe, and runs once however often it is asked for", async () => {
  const { call, project, began, letGo } = withSlowCheck();
  const checks = [call('night.tryCheck', { project }), call('night.tryCheck', { project })];
  await expect.poll(began).toHaveLength(1);
  for (const one of [project, scratchFolder()])
    expect(await call('night.probe', { project: one })).toContainEqual(expect.objectContaining({ subject: 'claude' }));
  letGo();
  expect((await Promise.all(checks)).flat()).toMatchObject([{ verdict: 'ok' }, { verdict: 'ok' }]);
  expect(began()).toHaveLength(1);
});

test('a quit ends the check', async () => {
  const { host, call, project, began } = withSlowCheck();
  void call('night.tryCheck', { project });
  await expect.poll(began).toHaveLength(1);
  await host.close();
  await expect.poll(() => existsSync(`/proc/${began()[0]}/cwd`)).toBe(false);
});
