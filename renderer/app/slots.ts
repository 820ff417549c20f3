import type { WindowName } from '@core/desktop';
import type { LucideIcon } from 'lucide-react';
import { type ComponentType, lazy } from 'react';

export const sections = ['overview', 'context', 'activity', 'operations', 'guardrails', 'behaviour', 'setup'] as const;
export type Section = (typeof sections)[number];

export interface RunProps {
  runId: string;
}

export interface BandProps extends RunProps {
  compact: boolean;
}

/** Each place that a feature can add to, and what its components are given. */
export interface SlotProps extends Record<Section, RunProps> {
  band: BandProps;
  lane: RunProps;
  banners: RunProps;
  runCard: RunProps;
  dashboard: object;
  dashboardHeader: object;
  welcome: object;
  settings: object;
}

export interface Block<Props> {
  /** Lower comes first. */
  order: number;
  Component: ComponentType<Props>;
}

export interface PaletteAction {
  label: string;
  icon: LucideIcon;
  run(): void;
}

export type Blocks = { [Name in keyof SlotProps]?: Block<SlotProps[Name]>[] };

export interface Contribution extends Blocks {
  pages?: Partial<Record<WindowName, ComponentType<Partial<RunProps>>>>;
  /** Asked each time the palette opens; `runId` is there in a session's window. */
  actions?(place: Partial<RunProps>): PaletteAction[];
}

/** A component that is loaded when it is first shown: `load(() => import('./queue'), 'Queue')`. */
export function load<Name extends string, Props>(
  module: () => Promise<Record<NoInfer<Name>, ComponentType<Props>>>,
  name: Name,
): ComponentType<Props> {
  return lazy(async () => ({ default: (await module())[name] })) as ComponentType<Props>;
}
