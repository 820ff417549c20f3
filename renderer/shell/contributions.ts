import type { WindowName } from '@core/view';
import type { Block, Blocks, Contribution, HomeSection, PaletteAction, RunProps, SlotProps } from './slots';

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

export const homeSections = new Map<string, HomeSection>(
  contributions.flatMap(({ home = {} }) => Object.entries(home)),
);

export const homeLinks = [...homeSections]
  .flatMap(([section, { link }]) => (link ? [{ section, ...link }] : []))
  .toSorted((a, b) => a.order - b.order);

export const actionsFor = (place: Partial<RunProps>): PaletteAction[] =>
  contributions.flatMap((contribution) => contribution.actions?.(place) ?? []);
