import type { Route } from '@core/view';
import { goTo, useRoute } from '../../state/route';

export const tasksRoute: Route = { section: 'tasks' };

/** From any window. Back never leads into a dialog that was closed. */
export const openDialog = (dialog: 'add' | 'import' | 'edit' | 'reply', id?: string): void =>
  goTo({ ...tasksRoute, query: { dialog, ...(id && { id }) } }, { replace: useRoute.getState().section === 'tasks' });

export const closeDialog = (): void => goTo(tasksRoute, { replace: true });
