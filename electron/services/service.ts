import type { Host } from '../host/host';

/** A feature's I/O: its commands, effects, tools and facts about the world. It starts before any run is loaded. */
export type Service = (host: Host) => void;
