import { type ChangedFile, t } from '@core/view';

export const statusNames: Partial<Record<ChangedFile['status'], () => string>> = {
  added: () => t('New'),
  deleted: () => t('Deleted'),
  renamed: () => t('Renamed'),
};

export const whyWithheld: Record<NonNullable<ChangedFile['withheld']>, () => string> = {
  ignored: () => t('This file is ignored and may hold secrets, so it is not shown.'),
  binary: () => t('This is not a text file.'),
  huge: () => t('This file is over 1 MB. Open it in your editor.'),
};
