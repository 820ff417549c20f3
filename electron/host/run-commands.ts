import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Conversation } from '@core/app/conversations';
import type { JournalEntries, RunEvent } from '@core/engine/types';
import { features } from '@core/features';
import { phrase, Refusal } from '@core/phrase';
import { maxTextLength } from '@core/run/inbox/feature';
import { isLive, permissionModes } from '@core/run/process/feature';
import { parseField } from '@core/settings/fields';
import { modelId } from '@core/settings/list-fields';
import { z } from 'zod';
import type { Host } from './host';

export const forRun = z.object({ runId: z.string() });
export const environmentInput = z.record(z.string(), z.string()).optional();

/** The real path, so that one folder is one project however it is spelled. */
export function findFolder(input: string): string | undefined {
  const spellings = [
    input,
    input
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2')
      .replace(/^~(?=$|[\\/])/, () => homedir()),
  ];
  const folder = spellings.find((path) => existsSync(path) && statSync(path).isDirectory());
  return folder === undefined ? undefined : realpathSync.native(folder);
}

export function projectFolder(input: string): string {
  const folder = findFolder(input);
  if (folder === undefined) throw new Refusal(phrase('There is no folder at {{folder}}.', { folder: input }));
  return folder;
}

export function serveRuns({ commands, fleet, runs, settings, store }: Host): void {
  for (const [type, spec] of features.flatMap((feature) => Object.entries(feature.commands ?? {}))) {
    commands.addUntyped(type, { ...spec, input: z.intersection(spec.input, forRun) }, ({ runId, ...input }) =>
      runs.get(runId).dispatch({ ...input, type } as RunEvent),
    );
  }

  async function requireClient(env?: Record<string, string>): Promise<void> {
    const { verdict, version = '', minimum } = await commands.call('client.check', { env });
    if (verdict === 'missing') throw new Refusal(phrase('Claude Code was not found. Install it, or set paths.claude.'));
    if (verdict === 'too-old') {
      throw new Refusal(
        phrase('Claude Code {{version}} is too old. Run "claude update" to get {{minimum}} or later.', {
          version,
          minimum,
        }),
      );
    }
  }

  async function requireConversation(
    wanted: string,
    folder: string,
    env?: Record<string, string>,
  ): Promise<Conversation> {
    const all = await commands.call('conversation.list', { folder, env });
    const found = wanted === 'latest' ? all[0] : all.find(({ id }) => id === wanted);
    if (!found) throw new Refusal(phrase('Claude Code has no conversation to take over in {{folder}}.', { folder }));
    return found;
  }

  const openRun = z.object({
    folder: z.string(),
    prompt: z.string().max(maxTextLength).optional(),
    model: z.string().optional(),
    permissionMode: z.enum(permissionModes).optional(),
    worktree: z.boolean().optional(),
    conversation: z.string().optional(),
    args: z.array(z.string()).optional(),
    env: environmentInput,
  });
  commands.add('run.open', { input: openRun, cli: true }, async (input) => {
    const { folder, prompt, env, conversation, args = [], ...options } = input;
    const project = projectFolder(folder);
    settings.requireLimits(project);
    const model = options.model?.trim() ? parseField('model', modelId, options.model) : undefined;
    if (conversation && options.worktree) {
      throw new Refusal(phrase('A conversation goes on in its own folder, so it cannot have a new worktree.'));
    }
    await requireClient(env);
    const earlier = conversation ? await requireConversation(conversation, project, env) : undefined;
    const launch = { ...options, model, args, conversation: earlier?.id };
    const run = runs.create(project, launch, prompt?.trim() || undefined, env);
    if (earlier) run.dispatch({ type: 'run.rename', name: earlier.title });
    if (earlier?.firstPrompt && !prompt?.trim())
      run.dispatch({ type: 'objective.set', objective: earlier.firstPrompt });
    await commands.call('window.show', { name: 'session', runId: run.id });
    return run.id;
  });

  commands.add('run.reopen', { input: forRun.extend({ env: environmentInput }), cli: true }, async ({ runId, env }) => {
    const run = runs.get(runId);
    if (!isLive(run.state)) {
      projectFolder(run.state.project);
      settings.requireLimits(run.state.project);
      await requireClient(env ?? run.env);
      run.env = env ?? run.env;
      run.dispatch({ type: 'run.resume' });
    }
    await commands.call('window.show', { name: 'session', runId });
  });

  commands.add('run.dismiss', { input: forRun }, ({ runId }) => {
    const run = runs.find(runId);
    if (run && isLive(run.state)) throw new Refusal(phrase('End the run first.'));
    if (run && !run.save()) throw new Refusal(phrase('This run is not saved yet, so it stays open.'));
    runs.dismiss(runId);
  });

  commands.add('run.view', { input: forRun, cli: true }, ({ runId }) => runs.get(runId).view());
  commands.add('run.list', { input: z.object({}), cli: true }, () => fleet.views());

  const journalQuery = forRun.extend({
    from: z.int().nonnegative().optional(),
    kinds: z.array(z.string() as z.ZodType<keyof JournalEntries>).optional(),
  });
  commands.add('journal.read', { input: journalQuery, cli: true }, ({ runId, from, kinds }) => {
    runs.find(runId)?.flushJournal();
    return store.journal(runId).read(from, kinds);
  });

  commands.add('terminal.text', { input: forRun }, async ({ runId }) => {
    const screen = await runs.get(runId).terminal?.screen();
    return screen?.lines.join('\n') ?? '';
  });
}
