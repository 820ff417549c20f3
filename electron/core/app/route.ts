/** A place in Home. */
export interface Route {
  /** The name under which a contribution lists it. */
  section: string;
  runId?: string;
  query?: Record<string, string>;
}

export const inboxRoute: Route = { section: 'inbox' };

/** `/home/<section>[/<run id>][?<query>]`: Home's hash, and the intent that takes it there. */
export function routePath({ section, runId, query = {} }: Route): string {
  const pairs = Object.entries(query).map((pair) =>
    pair.map((part) => encodeURIComponent(part.toWellFormed())).join('='),
  );
  return `/home/${section}${runId ? `/${runId}` : ''}${pairs.length > 0 ? `?${pairs.join('&')}` : ''}`;
}

/** Reads what `routePath` wrote. Any other text is no route. */
export function parseRoute(path: string): Route | undefined {
  const [, section, runId, search] = /^\/home\/([\w-]+)(?:\/([\w-]+))?(?:\?(.+))?$/.exec(path) ?? [];
  if (!section) return undefined;
  try {
    const pairs = search?.split('&').map((pair) => pair.split('=').map(decodeURIComponent));
    return { section, runId, query: pairs && Object.fromEntries(pairs) };
  } catch {
    return undefined;
  }
}
