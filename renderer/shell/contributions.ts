import type { WindowName } from '@core/app/desktop';
import type { Block, Blocks, Contribution, PaletteAction, RunProps, SlotProps } from './slots';

const contributions = Object.values(
  import.meta.glob<Contribution>('../{pages,features}/*/contribution.{ts,tsx}', {
    eager: true,
    import: 'contribution',
  }),
);

export const blocksFor = <Name extends keyof SlotProps>(name: Name): Block<SlotProps[Name]>[] =>
  contributions
    .flatMap((blocks: Blocks): Block<SlotProps[Name]>[] => blocks[name] ?? [])
    .toSorted((a, b) => a.order - b.order);

export const pageFor = (name: WindowName) => contributions.find(({ pages }) => pages?.[name])?.pages?.[name];

export const actionsFor = (place: Partial<RunProps>): PaletteAction[] =>
  contributions.flatMap((contribution) => contribution.actions?.(place) ?? []);
