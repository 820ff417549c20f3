import { categories, type Category, type Verdict } from '../../classify/categories';
import type { Settings } from '../../settings/schema';

export const verdictsIn = (settings: Settings): Record<Category, Verdict> =>
  Object.fromEntries(categories.map((category) => [category, settings[`permissions.${category}`]])) as Record<
    Category,
    Verdict
  >;
