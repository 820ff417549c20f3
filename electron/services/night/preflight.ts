import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { warning } from '@core/app/night/findings';
import type { Finding } from '@core/app/night/types';
import { formatDuration, minute } from '@core/format';
import { phrase } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import { z } from 'zod';
import type { Host } from '../../host/host';
import type { Probe, ProbeSite } from '../../host/probe';
import { environmentInput, findFolder } from '../../host/run-commands';
import { cleanEnvironment } from '../../system/environment';
import { failureOf } from '../../workspace/workspace';
import type { Service } from '../service';
import { probeCheck, probePower, projectProbes } from './probes';

const ofProject = z.object({ project: z.string(), env: environmentInput });
/** The project's check has its own time limit on top. */
const answersWithin = 2 * minute;

const liveRuns = ({ runs }: Host) => runs.list().filter(({ state }) => isLive(state));

function projectsFor(host: Host, folder?: string): string[] {
  const projects = new Set(liveRuns(host).map(({ state }) => state.project));
  const named = folder ?? (projects.size === 0 ? host.world.state.recentProjects?.[0] : undefined);
  const here = named && findFolder(named);
  if (here && (projects.size === 0 || existsSync(join(here, '.git')))) projects.add(here);
  return [...projects];
}

async function siteOf(host: Host, { project, env }: z.output<typeof ofProject>): Promise<ProbeSite> {
  const run = liveRuns(host).findLast(({ state }) => state.project === project);
  return { project, env: cleanEnvironment((run ? run.env : env) ?? (await host.environment)) };
}

async function findingsOf(probe: Probe, site: ProbeSite): Promise<Finding[]> {
  try {
    return await probe(site);
  } catch (error) {
    const text = phrase('A check could not be made: {{cause}}', { cause: failureOf(error) });
    return [warning('pre-flight', text, phrase('Put that right, and check again.'))];
  }
}

function within(limit: number, subject: string, findings: ReturnType<Probe>): Promise<Finding[]> {
  const text = phrase('No answer within {{time}}: {{subject}}', { time: formatDuration(limit), subject });
  const fix = phrase('Check again. If the machine is not busy, runs here may hang in the same way.');
  let timer: NodeJS.Timeout;
  const late = new Promise<Finding[]>((resolve) => (timer = setTimeout(resolve, limit, [warning(subject, text, fix)])));
  return Promise.race([findings, late]).finally(() => clearTimeout(timer));
}

/** Gives a function that does one piece of work at a time. */
function line(): (work: () => Promise<Finding[]>) => Promise<Finding[]> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => (last = last.then(work, work));
}

export const preflightService: Service = (host) => {
  const { commands, probes, settings } = host;
  const closed = new AbortController();
  host.onClose(() => closed.abort());
  for (const [subject, probe] of Object.entries(projectProbes))
    probes.push((site) => within(answersWithin, subject, probe(host, site)));

  // Each project starts a client, and a check can take the whole machine. Neither waits for the other.
  const [inProbesTurn, inChecksTurn] = [line(), line()];
  const checksUnderWay = new Map<string, Promise<Finding[]>>();

  function check(site: ProbeSite): Promise<Finding[]> {
    const limit = settings.for(site.project)['verify.timeoutMinutes'] * minute + answersWithin;
    return within(limit, 'check', probeCheck(host, site, closed.signal));
  }

  commands.add('night.survey', { input: z.object({ folder: z.string().optional() }), cli: true }, async (input) => ({
    projects: projectsFor(host, input.folder),
    machine: await within(answersWithin, 'battery', probePower()),
  }));
  commands.add('night.probe', { input: ofProject, cli: true }, async (input) => {
    const site = await siteOf(host, input);
    return inProbesTurn(async () => (await Promise.all(probes.map((probe) => findingsOf(probe, site)))).flat());
  });
  commands.add('night.tryCheck', { input: ofProject, cli: true }, async (input) => {
    const site = await siteOf(host, input);
    const key = JSON.stringify([site.project, settings.for(site.project)['verify.command']]);
    const findings =
      checksUnderWay.get(key) ?? inChecksTurn(() => findingsOf(check, site).finally(() => checksUnderWay.delete(key)));
    checksUnderWay.set(key, findings);
    return findings;
  });
};
