import type { Classification, Finding } from '../../../classify';
import type { Category } from '../../../classify/categories';
import type { Need, Target } from '../../../classify/types';
import type { Context } from '../../../engine/types';
import { type Phrase, phrase } from '../../../phrase';
import type { ClassifiedCall } from '../../../run/agent/events';
import type { Grant } from '../../../run/calls/verdicts';
import { judgeCall, type Judgement } from '../judge';
import { entriesFor, isListed, isOneCommand } from './listed';

export type Ruling =
  /** The call is left to the client's own flow. */
  | { kind: 'pass' }
  | { kind: 'permit'; outside: boolean }
  /** Waits to hear what deleting these would lose. */
  | { kind: 'assess'; targets: Target[] }
  | { kind: 'object'; judgement: Judgement };

export interface Circumstances {
  grants: Grant[];
  /** The answer to an earlier `assess` of this call. */
  lost?: string[];
}

type Situation = Pick<Context, 'run' | 'settings' | 'world'>;

const needs: Record<Need, Phrase> = {
  containers: phrase('Needs containers, which the sandbox does not give'),
  database: phrase('Needs a database, which the sandbox cannot reach'),
  service: phrase('Needs a service on this machine, which the sandbox cannot reach'),
  privileges: phrase('Needs privileges that the sandbox does not give'),
};

const pass: Ruling = { kind: 'pass' };

/** The user chose this category's verdict, be it the default one. */
function isChosen(category: Category, { run, world }: Situation): boolean {
  const layers = [world.settings?.all, world.settings?.projects[run.project], run.overrides];
  return layers.some((layer) => layer?.[`permissions.${category}`] !== undefined);
}

const reachesOutside = ({ category, outside }: Finding): boolean =>
  outside === true || category === 'push' || category === 'deploy' || category === 'edit-outside';

const isContained = (finding: Finding): boolean =>
  finding.category === 'delete'
    ? finding.targets !== undefined
    : (finding.category === 'install' || finding.category === 'download') && !reachesOutside(finding);

/** Judges the call without those findings that the permit covers and whose verdict is only Sentinel's default. */
function judgeRest(call: ClassifiedCall, covers: (finding: Finding) => boolean, grants: Grant[], ctx: Situation) {
  const isLifted = (finding: Finding): boolean =>
    covers(finding) && ctx.settings[`permissions.${finding.category}`] === 'ask' && !isChosen(finding.category, ctx);
  const { findings } = call.classification;
  const classification = { ...call.classification, findings: findings.filter((finding) => !isLifted(finding)) };
  return { lifted: findings.filter(isLifted), judgement: judgeCall({ ...call, classification }, grants, ctx) };
}

/** The command names the port of a local service that is open to the sandbox. */
function usesListedService({ action }: ClassifiedCall, hosts: string[]): boolean {
  const numbers: string[] = (action.kind === 'shell' && action.command.match(/\d+/g)) || [];
  return hosts.some((host) => numbers.includes(/^(?:localhost|127\.0\.0\.1):(\d+)$/.exec(host)?.[1] ?? ''));
}

function reasonToLeave(call: ClassifiedCall, hosts: string[]): Judgement | undefined {
  const { classification, client } = call;
  const finding = classification.findings.find(reachesOutside);
  const met: Need[] = usesListedService(call, hosts) ? ['service', 'database'] : [];
  const need = classification.needs.find((one) => !met.includes(one));
  const asked = client?.asksToLeave ? phrase('The agent asks to run this outside the sandbox') : undefined;
  const reason = finding?.reason ?? (need ? needs[need] : asked);
  return reason && { verdict: 'ask', category: 'sandbox', reason, span: finding?.span };
}

function isGranted(found: Classification, grants: Grant[]): boolean {
  const outside = found.findings.filter(reachesOutside);
  return outside.length > 0 && outside.every(({ category }) => grants.includes(category)) && isOneCommand(found);
}

function inSandbox(call: ClassifiedCall, { grants, lost }: Circumstances, ctx: Situation): Ruling {
  const { judgement, lifted } = judgeRest(call, isContained, grants, ctx);
  const deletions = grants.includes('delete') ? [] : lifted.filter(({ category }) => category === 'delete');
  const leaving = reasonToLeave(call, ctx.settings['permit.hosts']);
  const besides = deletions.slice(0, 1).map(({ reason }) => reason);
  const objection = judgement ?? (leaving && !isGranted(call.classification, grants) ? leaving : undefined);
  // An approval covers the whole call, so the card names a deletion that nobody has assessed.
  if (objection)
    return { kind: 'object', judgement: { ...objection, besides: [...(objection.besides ?? []), ...besides] } };
  const [deletion] = deletions;
  if (deletion && !lost) return { kind: 'assess', targets: deletions.flatMap(({ targets = [] }) => targets) };
  if (!deletion || !lost?.length) return { kind: 'permit', outside: leaving !== undefined };
  const root = `${ctx.run.process.root ?? ctx.run.project}/`;
  const named = lost.slice(0, 3).map((path) => (path.startsWith(root) ? path.slice(root.length) : path));
  const paths = `${named.join(', ')}${lost.length > 3 ? ', …' : ''}`;
  const reason = phrase('Deletes what could not be brought back: {{paths}}', { paths });
  return {
    kind: 'object',
    judgement: { verdict: 'ask', category: 'delete', reason, span: deletion.span, grant: 'delete' },
  };
}

function byPermit(call: ClassifiedCall, circumstances: Circumstances, ctx: Situation): Ruling | undefined {
  const { action, classification, client } = call;
  const { grants } = circumstances;
  if (action.kind === 'edit') {
    const isInProject = classification.findings.some(({ category }) => category === 'edit');
    return client?.sandboxed && isInProject && !judgeCall(call, grants, ctx)
      ? { kind: 'permit', outside: false }
      : undefined;
  }
  if (action.kind !== 'shell') return undefined;
  if (isListed(classification, ctx.settings['permit.commands'])) {
    const { judgement } = judgeRest(call, () => true, grants, ctx);
    return judgement ? { kind: 'object', judgement } : { kind: 'permit', outside: true };
  }
  return client?.sandboxed ? inSandbox(call, circumstances, ctx) : undefined;
}

/** What "Always allow here" would list, where that would settle the matter for the future. */
export function listable(call: ClassifiedCall, ctx: Situation): string[] {
  if (!ctx.settings['permit.enabled'] || call.action.kind !== 'shell' || call.client?.reserved) return [];
  return judgeRest(call, () => true, [], ctx).judgement ? [] : entriesFor(call.classification);
}

/** What becomes of a call, by the categories' verdicts and the night's permit. */
export function ruleOn(call: ClassifiedCall, circumstances: Circumstances, ctx: Situation): Ruling {
  const applies = ctx.settings['permit.enabled'] && !call.client?.reserved;
  const ruling = applies ? byPermit(call, circumstances, ctx) : undefined;
  if (ruling) return ruling;
  const judgement = judgeCall(call, circumstances.grants, ctx);
  return judgement ? { kind: 'object', judgement } : pass;
}
