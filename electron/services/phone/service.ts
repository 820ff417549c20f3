import { isDeepStrictEqual } from 'node:util';
import { emptyLedger } from '@core/app/phone/ledger';
import { summaryNote } from '@core/app/phone/words';
import { second } from '@core/format';
import { type Phrase, phrase, Refusal } from '@core/phrase';
import { z } from 'zod';
import { causeOf } from '../../store/trouble';
import type { Service } from '../service';
import { Line } from './line';
import { newPairing, sendTest, topicUrl } from './pairing';
import { type Paired, stored, storedName } from './stored';

const nothing = z.object({});
const pairing = z.object({ server: z.string().max(200).optional(), accessToken: z.string().max(500).optional() });

/** Makes the phone one more view of the inbox. Until one is paired, it calls no host. */
export const phoneService: Service = (host) => {
  const { commands, problems, runs, world } = host;
  const document = host.store.document(storedName, stored, {});
  let line: Line | undefined;

  /** A full disk is no reason to fall silent. */
  function save(paired: Paired): void {
    try {
      document.save({ paired });
      problems.clear('phone-store');
    } catch (error) {
      const cause = causeOf(error);
      problems.report('phone-store', phrase('What was sent to the phone is not saved. {{cause}}', { cause }));
    }
  }

  function showTrouble(trouble: Phrase | undefined): void {
    const isNews = !isDeepStrictEqual(trouble, world.state.phone?.trouble);
    world.set('phone', line ? { server: line.pairing.server, trouble } : null);
    if (!trouble) problems.clear('phone');
    else if (isNews) problems.report('phone', trouble);
  }

  function openLine(): void {
    const { paired } = document.value;
    line?.close();
    line = paired && new Line(host, paired, { save, showTrouble });
    showTrouble(undefined);
  }

  function requireLine(): Line {
    if (!line) throw new Refusal(phrase('No phone is paired. "sentinel phone pair" pairs one.'));
    return line;
  }

  const look = (): void => line?.look();
  runs.on('changed', look).on('removed', look);
  world.on('changed', (key) => (key === 'away' || key === 'settings') && look());
  host.onClose(() => line?.close());
  openLine();

  commands.add('phone.pair', { input: pairing, cli: true }, async (input, caller) => {
    const paired = { pairing: await newPairing(input, host.environment), ledger: emptyLedger };
    document.save({ paired });
    openLine();
    // Whoever pairs can approve calls, and any program of the user's can run the command.
    if (caller.via === 'cli') {
      host.alerts.emit('raised', {
        kind: 'warning',
        title: phrase('A phone was paired from the command line'),
        body: phrase('It can approve calls. If that was not you, unpair it in Settings.'),
        route: { section: 'settings' },
      });
    }
    return topicUrl(paired.pairing);
  });
  commands.add('phone.unpair', { input: nothing, cli: true }, () => {
    document.save({});
    openLine();
  });
  commands.add('phone.summarize', { input: z.object({ since: z.number() }) }, async ({ since }) => {
    if (!line) return;
    const seconds = Math.max(1, Math.ceil((Date.now() - since) / second));
    const report = await commands.call('report.read', { since: `${seconds}s` });
    line?.tell(summaryNote(report, host.settings.for()['phone.titlesOnly']));
  });
  host.alerts.on('nightEnded', ({ since }) => {
    commands
      .call('phone.summarize', { since })
      .catch((error: unknown) => host.log.error('Could not send the summary', error));
  });
  commands.add('phone.test', { input: nothing, cli: true }, () => sendTest(requireLine().pairing, host.environment));
  commands.add('phone.status', { input: nothing, cli: true }, () => world.state.phone ?? null);
  commands.add('phone.url', { input: nothing }, () => topicUrl(requireLine().pairing));
};
