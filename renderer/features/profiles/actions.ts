import { type ImportResult, type Profile, t, translate } from '@core/view';
import { call, reasonOf } from '../../state/call';
import { toast } from '../../state/toasts';

const problemsNamed = 5;

export const showRefusal = (error: unknown): void => toast(reasonOf(error), 'danger');

export function announceImport(result: ImportResult | undefined): void {
  if (!result) return;
  toast(t('Settings imported: {{n}}', { n: result.imported }));
  if (result.problems.length === 0) return;
  const problems = result.problems.slice(0, problemsNamed).map(translate).join(' ');
  toast(t('Settings skipped: {{n}}. {{problems}}', { n: result.problems.length, problems }), 'danger');
}

export const applyProfile = ({ name, label }: Profile, project?: string): void =>
  void call('profile.apply', { name, project }).then(
    () => toast(t('{{profile}} is in use.', { profile: label })),
    showRefusal,
  );

export const exportSettings = (project?: string): void =>
  void call('settings.pickExport', { project }).then(
    (path) => path && toast(t('Saved {{path}}', { path })),
    showRefusal,
  );

export const importSettings = (project?: string): void =>
  void call('settings.pickImport', { project }).then(announceImport, showRefusal);
