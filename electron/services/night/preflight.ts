import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { warning } from '@core/app/night/findings';
import type { Finding, Preflight } from '@core/app/night/types';
import { phrase } from '@core/phrase';
import { isLive } from '@core/run/process/feature';
import { z } from 'zod';
import type { Host } from '../../host/host';
import type { Probe, ProbeSite } from '../../host/probe';
import { environmentInput, findFolder } from '../../host/run-commands';
import { cleanEnvironment, type Env } from '../../system/environment';
import { failureOf } from '../../workspace/workspace';
import type { Service } from '../service';
import { probePower, projectProbes } from './probes';

const request = z.object({ folder: z.string().optional(), env: environmentInput });

async function sitesFor(host: Host, { folder, env }: z.output<typeof request>): Promise<ProbeSite[]> {
  const live = host.runs.list().filter(({ state }) => isLive(state));
  const sites = new Map<string, Env | undefined>(live.map((run) => [run.state.project, run.env]));
  const named = folder ?? (sites.size === 0 ? host.world.state.recentProjects?.[0] : undefined);
  const here = named && findFolder(named);
  if (here && !sites.has(here) && (sites.size === 0 || existsSync(join(here, '.git')))) sites.set(here, env);
  const usual = await host.environment;
  return [...sites].map(([project, own]) => ({ project, env: cleanEnvironment(own ?? usual) }));
}

async function findingsOf(probe: Probe, site: ProbeSite): Promise<Finding[]> {
  try {
    return await probe(site);
  } catch (error) {
    const text = phrase('A check could not be made: {{cause}}', { cause: failureOf(error) });
    return [warning('pre-flight', text, phrase('Put that right, and check again.'))];
  }
}

export const preflightService: Service = (host) => {
  host.probes.unshift(...projectProbes.map((probe) => (site: ProbeSite) => probe(host, site)));

  host.commands.add('night.preflight', { input: request, cli: true }, async (input) => {
    const projects: Preflight['projects'] = [];
    // Each starts a client, so they take turns.
    for (const site of await sitesFor(host, input)) {
      const findings = await Promise.all(host.probes.map((probe) => findingsOf(probe, site)));
      projects.push({ project: site.project, findings: findings.flat() });
    }
    return { machine: await probePower(), projects };
  });
};
