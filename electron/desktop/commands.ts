import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { windowNames } from '@core/app/desktop';
import { t } from '@core/i18n';
import { phrase, Refusal } from '@core/phrase';
import { dialog, type OpenDialogOptions, shell } from 'electron';
import { z } from 'zod';
import type { Caller } from '../host/command-table';
import type { Host } from '../host/host';
import type { Cards } from './inbox/cards';
import type { Windows } from './windows/windows';

const nothing = z.object({});
const runId = z.string().regex(/^[\w-]{1,100}$/);
const card = z.object({ runId, itemId: z.string() });
const route = z.object({
  section: z.string().regex(/^[\w-]{1,100}$/),
  runId: runId.optional(),
  query: z.record(z.string().max(100), z.string().max(32_768)).optional(),
});
const showWindow = z.object({
  name: z.enum(windowNames),
  runId: runId.optional(),
  route: route.optional(),
  intent: z.string().max(32_768).optional(),
});

export function addDesktopCommands(host: Host, windows: Windows, cards: Cards): void {
  const { commands } = host;
  const windowOf = (caller: Caller) => (caller.via === 'window' ? windows.withId(caller.window) : undefined);

  commands.add('window.show', { input: showWindow, cli: true }, (request) => windows.show(request));
  commands.add('window.close', { input: nothing }, (_input, caller) => windowOf(caller)?.native.close());
  commands.add('card.show', { input: card }, (wanted) => cards.show(wanted));
  commands.add('card.inView', { input: z.object({ card: card.optional() }) }, (input, caller) => {
    const window = windowOf(caller);
    if (window) cards.inView.report(window, input.card);
  });

  commands.add('folder.pick', { input: nothing }, async (_input, caller) => {
    const [latest] = host.world.state.recentProjects ?? [];
    const options: OpenDialogOptions = {
      title: t('Choose a project folder'),
      properties: ['openDirectory', 'createDirectory'],
      // Otherwise it opens in Downloads.
      ...(process.platform !== 'linux' && { defaultPath: latest ? dirname(latest) : homedir() }),
    };
    const parent = windowOf(caller);
    // A popover hides when it loses the focus, and would take its dialog with it.
    const picking =
      parent?.spec.kind === 'document' ? dialog.showOpenDialog(parent.native, options) : dialog.showOpenDialog(options);
    return (await picking).filePaths[0];
  });
  commands.add('folder.reveal', { input: z.object({ runId }) }, (input) => {
    const run = host.fleet.find(input.runId);
    if (!run) throw new Refusal(phrase('That run is not open.'));
    if (run.host) throw new Refusal(phrase('That folder is on {{name}}.', { name: run.host }));
    // Opening the folder instead would launch it, were its name to end in `.app`.
    shell.showItemInFolder(run.process.root ?? run.project);
  });

  const welcome = host.store.document('welcome', z.object({ done: z.boolean() }), { done: false });
  host.world.set('welcomed', welcome.value.done);
  commands.add('welcome.done', { input: nothing }, () => {
    host.world.set('welcomed', true);
    welcome.save({ done: true });
  });
}
