import type { Phrase } from '../phrase';
import type { Field } from './fields';

export interface Setting<Value> {
  field: Field<Value>;
  default: Value;
  label: Phrase;
  help: Phrase;
  /** A `run` setting can differ for one project. */
  scope: 'run' | 'app';
}

const scoped =
  (scope: Setting<unknown>['scope']) =>
  <Value>(field: Field<Value>, initial: NoInfer<Value>, label: Phrase, help: Phrase): Setting<Value> => ({
    field,
    default: initial,
    label,
    help,
    scope,
  });

export const runSetting = scoped('run');
export const appSetting = scoped('app');
