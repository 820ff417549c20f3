import { expect, test } from 'vitest';
import { EffectTable } from '../../../electron/host/effect-table';

test('an effect with no handler is named at start-up', () => {
  const effects = new EffectTable();
  effects.handle('agent.stop', () => {});
  expect(() => effects.requireAllHandled()).toThrow(/agent\.launch/);
  expect(() => effects.requireAllHandled()).not.toThrow(/agent\.stop/);
});
