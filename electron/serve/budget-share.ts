import { isDeepStrictEqual } from 'node:util';
import { hasSharedLimit } from '@core/features/budget/gauges';
import { second } from '@core/format';
import { z } from 'zod';
import type { Host } from '../host/host';
import { spending } from '../remote/spending';

/** A desktop that is linked renews the share several times in this span. */
const cutOffAfter = 20 * second;

/** Counts what the desktop says that other machines spend, and keeps to this one's share once it falls silent. */
export function keepToShare({ commands, settings, store, world }: Host): void {
  const document = store.document('share', z.object({ whenCutOff: spending.optional() }), {});
  const cutOff = (): void => world.set('spentElsewhere', document.value.whenCutOff);
  const silence = setTimeout(cutOff, cutOffAfter);
  cutOff();

  function forget(): void {
    if (document.value.whenCutOff) document.save({});
    cutOff();
  }

  const input = z.object({ elsewhere: spending, whenCutOff: spending });
  commands.addUntyped('budget.share', { input }, ({ elsewhere, whenCutOff }) => {
    if (!isDeepStrictEqual(whenCutOff, document.value.whenCutOff)) document.save({ whenCutOff });
    world.set('spentElsewhere', elsewhere);
    silence.refresh();
    return commands.call('budget.own', {});
  });
  commands.intercept(({ name }, next) => {
    if (name === 'budget.reset') forget();
    return next();
  });
  settings.on('changed', () => hasSharedLimit(settings.for()) || forget());
}
