import type { Desktop } from '../desktop';
import type { Host } from '../host/host';

/** A feature's side outside the core: its commands, effects, tools and facts about the world. It starts before any run is loaded. */
export type Service = (host: Host, desktop: Desktop) => void;
