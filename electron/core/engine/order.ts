import type { AnyFeature } from './types';

/** The features as given, but with each behind those that it names in `after`. */
export function inOrder(features: readonly AnyFeature[]): AnyFeature[] {
  const ordered = new Set<AnyFeature>();
  function place(feature: AnyFeature): void {
    for (const earlier of features) if (feature.after?.includes(earlier.name) && !ordered.has(earlier)) place(earlier);
    ordered.add(feature);
  }
  features.forEach(place);
  return [...ordered];
}
