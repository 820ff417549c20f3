import type { Route } from '../route';
import type { Scope } from './types';

export function reviewRoute(runId: string, place: Scope & { path?: string } = {}): Route {
  const given = Object.entries(place).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return { section: 'review', runId, query: Object.fromEntries(given) };
}

export function scopeOf({ query: { step, since, commit, base } = {} }: Route): Scope {
  return { step, since: Number(since) || undefined, commit, base };
}
