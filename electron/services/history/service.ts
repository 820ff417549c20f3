import { homedir } from 'node:os';
import { phrase, Refusal } from '@core/phrase';
import { startFromSavedNotes } from '@core/prompts/history';
import { isLive } from '@core/run/process/feature';
import { carriesNotes } from '@core/run/renewal/selectors';
import { z } from 'zod';
import { forRun, projectFolder } from '../../host/run-commands';
import type { Service } from '../service';
import { Archive } from './archive';
import { enforceRetention } from './retention';

const messageId = 'saved-notes';

export const historyService: Service = (host) => {
  const { commands, runs, store, world } = host;
  const archive = new Archive(host);
  enforceRetention(host, archive);
  world.set('homeFolder', homedir());

  function requireEnded(runId: string): void {
    const run = runs.find(runId);
    if (run && isLive(run.state)) throw new Refusal(phrase('End the run first.'));
  }

  async function lastNotes(runId: string): Promise<string> {
    runs.find(runId)?.flushJournal();
    let notes: string | undefined;
    for await (const entry of store.journal(runId).entries(['notes'])) if (entry.kind === 'notes') notes = entry.text;
    if (notes === undefined) throw new Refusal(phrase('This run has no notes yet.'));
    return notes;
  }

  const search = z.object({ query: z.string().max(1000).optional() });
  commands.add('history.list', { input: search }, ({ query }) => archive.search(query));
  commands.add('history.costs', { input: z.object({}) }, () => archive.costs());
  commands.add('history.delete', { input: forRun }, ({ runId }) => {
    requireEnded(runId);
    archive.delete(runId);
  });

  commands.add('history.startFresh', { input: forRun }, async ({ runId }) => {
    const notes = await lastNotes(runId);
    requireEnded(runId);
    const run = runs.get(runId);
    const { process, project, instructions } = run.state;
    projectFolder(process.root ?? project);
    // A handoff that was cut short brings these same notes to the next context by itself.
    if (!carriesNotes(run.state)) {
      const text = startFromSavedNotes(notes, instructions);
      run.dispatch({
        type: 'outbox.say',
        message: { id: messageId, source: 'history', purpose: 'continuation', text, when: 'idle' },
      });
    }
    run.dispatch({ type: 'renewal.request', request: { cause: 'user', notes: 'none', context: 'fresh' } });
    await commands.call('window.show', { name: 'session', runId });
  });
};
