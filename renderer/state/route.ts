import { inboxRoute, parseRoute, type Route, routePath } from '@core/view';
import { create } from 'zustand';
import { send } from './call';

const routeOfHash = () => parseRoute(location.hash.slice(1));

export const isHome = routeOfHash() !== undefined;

/** Where Home is. The hash holds it, so Back and a reload need no code. */
export const useRoute = create<Route>(() => routeOfHash() ?? inboxRoute);
addEventListener('hashchange', () => useRoute.setState(routeOfHash() ?? inboxRoute, true));

/** From any window. With `replace`, Back skips the place that is left. */
export function goTo(route: Route, { replace = false } = {}): void {
  if (!isHome) return send('window.show', { name: 'home', route });
  location[replace ? 'replace' : 'assign'](`#${routePath(route)}`);
  useRoute.setState(route, true);
}

export const runRoute = (runId: string): Route => ({ section: 'run', runId });

export const showTerminal = (runId: string, intent?: string): void =>
  send('window.show', { name: 'session', runId, intent });
