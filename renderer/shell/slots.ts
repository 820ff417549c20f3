import type { InboxItem, Route, WindowName } from '@core/view';
import type { LucideIcon } from 'lucide-react';
import { type ComponentType, createElement, useEffect, useState } from 'react';

export const sections = ['overview', 'context', 'activity', 'operations', 'guardrails', 'behaviour', 'setup'] as const;
export type Section = (typeof sections)[number];

export interface RunProps {
  runId: string;
}

export interface BandProps extends RunProps {
  compact: boolean;
}

export interface CardProps extends RunProps {
  item: InboxItem;
}

/** Each place that a feature can add to, and what its components are given. */
export interface SlotProps extends Record<Section, RunProps> {
  band: BandProps;
  lane: RunProps;
  banners: RunProps;
  runCard: RunProps;
  runPage: RunProps;
  runPageAside: RunProps;
  runPageHeader: RunProps;
  reviewAside: RunProps;
  reviewActions: RunProps;
  cardDetail: CardProps;
  sidebar: object;
  dashboard: object;
  dashboardHeader: object;
  welcome: object;
  night: object;
  settings: object;
}

export interface Block<Props> {
  /** Lower comes first. */
  order: number;
  Component: ComponentType<Props>;
}

export interface PaletteAction {
  label: string;
  detail?: string;
  icon: LucideIcon;
  run(): void;
}

/** A page of Home. */
export interface HomeSection {
  Component: ComponentType<{ route: Route }>;
  /** Its line in the sidebar and the palette. Without one, only a route leads to it. */
  link?: { order: number; label(): string; icon: LucideIcon; Count?: ComponentType };
  /** Hides the sidebar, and offers Back in its place. */
  fullWidth?: boolean;
}

export type Blocks = { [Name in keyof SlotProps]?: Block<SlotProps[Name]>[] };

export interface Contribution extends Blocks {
  pages?: Partial<Record<WindowName, ComponentType<Partial<RunProps>>>>;
  /** By the name that a route gives as its `section`. */
  home?: Record<string, HomeSection>;
  /** Asked each time the palette opens; `runId` is there in a session's window. */
  actions?(place: Partial<RunProps>): PaletteAction[];
}

/**
 * A component that is loaded when it is first shown: `load(() => import('./queue'), 'Queue')`.
 * Not React's `lazy`, which holds back what has loaded for 300 ms.
 */
export function load<Module, Name extends keyof Module>(module: () => Promise<Module>, name: Name): Module[Name] {
  let outcome: { Component: ComponentType } | { error: unknown } | undefined;
  function Loaded(props: object) {
    const [known, setKnown] = useState(outcome);
    useEffect(() => {
      if (known) return;
      module().then(
        (exports) => setKnown((outcome = { Component: exports[name] as ComponentType })),
        (error: unknown) => setKnown({ error }),
      );
    }, [known]);
    if (known && 'error' in known) throw known.error;
    return known && createElement(known.Component, props);
  }
  return Loaded as Module[Name];
}
