import { goTo } from '../../state/route';

export const openReview = (runId: string, path?: string): void =>
  goTo({ section: 'review', runId, query: path === undefined ? undefined : { path } });
