import { z } from 'zod';

// Format 1 kept the handoff inside Autopilot, the holds as names in the outbox, and copies of facts in several features.
// These shapes name only what changes; a part that a file lacks starts from its initial state later.

const part = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z
    .looseObject(shape)
    .partial()
    .prefault({} as never);
const [text, time, flag, any] = [z.string(), z.number(), z.boolean(), z.unknown()];

const message = z.looseObject({ id: text, source: text, when: text, first: flag.optional(), urgent: flag.optional() });
const sent = z.looseObject({ message });
const handoff = z
  .object({ step: text, cause: text, startedAt: time, path: text })
  .extend({ tokens: time.optional(), notes: text.optional(), deadline: time.optional() })
  .extend(z.object({ notesOnly: flag, asItIs: flag, outdated: flag, approved: flag, next: any }).partial().shape);
const pause = z.looseObject({ since: time });

const run = z.looseObject({
  project: text,
  process: part({ root: text }),
  autopilot: part({ handoff, completed: time, imposed: any, lastNotes: z.object({ at: time, status: text }) }),
  outbox: part({ waiting: z.array(message), sending: sent, unanswered: z.array(sent), holds: z.array(text) }),
  inbox: part({ items: z.array(z.looseObject({ id: text, options: z.array(z.looseObject({ id: text })) })) }),
  usage: part({ cache: z.object({ hitRatio: time.optional() }) }),
  cache: part({}),
  turn: part({ objective: text }),
  keepWarm: part({ refreshing: flag, refreshedAt: time }),
  coldStart: part({ compactsBy: time, notesAreCurrent: flag }),
  cascade: part({ switching: any }),
  limits: part({ stop: pause }),
  budget: part({ stop: pause }),
  watchers: part({ parkedAt: time, notes: text }),
});

type Run = z.output<typeof run>;
type Handoff = z.output<typeof handoff>;
type Message = z.output<typeof message>;

const carryOnIds: Record<string, string> = {
  'carry-on': 'recovery',
  limit: 'limit',
  budget: 'budget',
  'cascade-carry-on': 'cascade',
};
const purposesBySource: Record<string, string> = {
  handoff: 'continuation',
  cascade: 'continuation',
  history: 'continuation',
  briefing: 'briefing',
  user: 'prompt',
  watcher: 'wake-up',
  decision: 'answer',
  approval: 'answer',
};

function withPurpose({ first: _first, urgent, ...rest }: Message, { autopilot }: Run) {
  const { id, source } = rest;
  const reason = carryOnIds[id];
  if (id === 'handoff-request') return { ...rest, purpose: 'notes' };
  if (reason) {
    const servesNotes = reason === 'limit' && autopilot.handoff?.step === 'writing';
    return { ...rest, id: `carry-on:${reason}`, purpose: servesNotes ? 'notes' : 'carry-on' };
  }
  if (source === 'queue') return { ...rest, purpose: urgent ? 'rushed' : 'work' };
  return { ...rest, purpose: purposesBySource[source] ?? 'notice' };
}

const handoffAnswers = ({ inbox }: Run): string[] =>
  inbox.items?.find(({ id }) => id === 'handoff')?.options.map(({ id }) => id) ?? [];

/** A stamp of format 1 told of the file's time, not its content, so notes that were not yet verified are asked for again. */
function phaseOf({ step, notes, asItIs, outdated }: Handoff, answers: string[]) {
  if (step === 'preparing' && asItIs) return { name: 'loading' };
  if (step === 'clearing' || answers.includes('restart')) return { name: 'clearing' };
  if (notes === undefined || outdated || step === 'writing' || step === 'reading') return { name: 'preparing' };
  return { name: 'waiting' };
}

function renewalOf(old: Handoff, answers: string[]) {
  const { cause, startedAt, tokens, next, approved, notes, deadline, step } = old;
  const phase = step === 'ready' && !old.outdated ? { name: 'ready' } : phaseOf(old, answers);
  const hasNotes = notes !== undefined || phase.name === 'ready' || phase.name === 'clearing';
  return {
    cause: cause === 'feature' ? 'wake-up' : cause,
    notes: old.asItIs && phase.name !== 'preparing' ? 'file' : 'write',
    context: old.notesOnly ? 'keep' : 'fresh',
    target: next,
    phase,
    startedAt,
    tokens,
    isConfirmed: approved,
    waitsUntil: hasNotes ? (deadline ?? startedAt) : undefined,
  };
}

/** Only a handoff under way held the text of its notes. Without it, they cannot stand in for a context. */
function notesOf({ autopilot: { handoff: current, lastNotes }, process, project }: Run) {
  const path = current?.path ?? (lastNotes && `${process.root ?? project}/NEXT_SESSION_PROMPT.md`);
  const known = current?.notes === undefined ? lastNotes : { status: 'continue', at: current.startedAt, ...lastNotes };
  const coversWork = current?.notes !== undefined && !current.outdated;
  return { path, last: known && { ...known, text: current?.notes ?? '' }, coversWork };
}

function holdsOf({ autopilot, limits, budget, watchers, coldStart }: Run) {
  const starts = {
    renewal: autopilot.handoff?.startedAt,
    limit: limits.stop?.since,
    budget: budget.stop?.since,
    watcher: watchers.parkedAt,
    'cold-start': coldStart.held ? 0 : undefined,
  };
  const placed = Object.entries(starts).filter(([, since]) => since !== undefined);
  return Object.fromEntries(placed.map(([name, since]) => [name, { since }]));
}

function migrateRun(old: Run) {
  const { handoff: current, completed, imposed, lastNotes: _lastNotes, ...autopilot } = old.autopilot;
  const { holds: _holds, waiting, sending, unanswered, ...outbox } = old.outbox;
  const { cache: report, ...usage } = old.usage;
  const { refreshing: _refreshing, refreshedAt, ...keepWarm } = old.keepWarm;
  const { compactsBy: _compactsBy, notesAreCurrent: _notesAreCurrent, ...coldStart } = old.coldStart;
  const { notes: askedForNotes, parkedAt: _parkedAt, ...watchers } = old.watchers;
  const resend = (one: z.output<typeof sent>) => ({ ...one, message: withPurpose(one.message, old) });
  const renewal = current && renewalOf(current, handoffAnswers(old));
  // The renewal asks anew for what it still needs, of the agent and of the user.
  const isOutdated = ({ id }: { id: string }): boolean =>
    renewal !== undefined && (id === 'handoff' || id === 'handoff-request');
  return {
    ...old,
    autopilot,
    renewal: { current: renewal, handoffs: completed, imposedThreshold: imposed },
    notes: notesOf(old),
    instructions: { first: old.turn.objective },
    agenda: { holds: holdsOf(old) },
    outbox: {
      ...outbox,
      waiting: waiting?.filter((one) => !isOutdated(one)).map((one) => withPurpose(one, old)),
      sending: sending && resend(sending),
      unanswered: unanswered?.map(resend),
    },
    inbox: { items: old.inbox.items?.filter((item) => !isOutdated(item)) },
    usage,
    cache: { ...old.cache, refreshedAt, hitRatio: report?.hitRatio },
    keepWarm,
    coldStart,
    cascade: { ...old.cascade, switching: old.cascade.switching ? true : undefined },
    watchers: { ...watchers, askedForNotes: askedForNotes ? true : undefined },
  };
}

export const toFormat2 = (data: Record<string, unknown>, kind: string): Record<string, unknown> =>
  kind === 'run' ? { ...data, run: migrateRun(run.parse(data.run)) } : data;
