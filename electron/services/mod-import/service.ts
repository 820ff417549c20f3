import { z } from 'zod';
import type { Service } from '../service';
import { findModSettings } from './commands';

const nothing = { input: z.object({}) };

export const modImportService: Service = ({ commands, environment, store, world }) => {
  const offer = store.document('mod-import', z.object({ answered: z.boolean() }), { answered: false });
  if (!offer.value.answered)
    void environment.then(findModSettings).then((found) => found && world.set('modOffer', found.file));

  function endOffer(): void {
    world.set('modOffer', null);
    offer.save({ answered: true });
  }

  commands.add('mod.declineImport', nothing, endOffer);
  commands.add('mod.acceptImport', nothing, async () => {
    const result = await commands.call('mod.import', { env: await environment });
    endOffer();
    return result;
  });
};
