import type { CommandName, CommandResult, Update } from './commands';
import type { Route } from './route';
import type { TerminalTheme } from './terminal/appearance';
import type { TerminalBridge } from './terminal/bridge';

/**
 * One window each, but for sessions, of which every run has its own. `dashboard` is the tray's popover.
 * The page's hash is `#/<name>[/<run id>]`, and Home's is its route.
 */
export const windowNames = ['home', 'dashboard', 'session', 'new-session', 'card', 'quick-add', 'pet'] as const;
export type WindowName = (typeof windowNames)[number];

export interface ShowWindow {
  name: WindowName;
  runId?: string;
  /** For Home. Without one it stays where it is, or opens on the inbox. */
  route?: Route;
  /** For the page: `panel`, `panel:<section>`, `palette`, `switcher`, or the folder for a new session. */
  intent?: string;
}

export interface CardRef {
  runId: string;
  itemId: string;
}

declare module './commands' {
  interface AppCommands {
    'window.show'(input: ShowWindow): void;
    /** Closes the window that asks. */
    'window.close'(input: object): void;
    /** The calling window says which card it shows on top, if any. The Allow and Deny hotkeys act on no other. */
    'card.inView'(input: { card?: CardRef }): void;
    /** Opens the card window on one item. */
    'card.show'(input: CardRef): void;
    'folder.pick'(input: object): string | undefined;
    'folder.reveal'(input: { runId: string }): void;
    'welcome.done'(input: object): void;
    /** Without `force`, asks first if work is under way. */
    'app.quit'(input: { force?: boolean }): void;
  }
}

declare module '../engine/types' {
  interface World {
    welcomed: boolean;
    theme: TerminalTheme;
    /** Some window is in view. */
    isWatched: boolean;
    /** The system's preferred locales. */
    locales: string[];
    /** The item that the card window shows. */
    card: CardRef | null;
  }
}

/** All that the preload gives a page, as `window.sentinel`. */
export interface Bridge {
  platform: string;
  command(name: CommandName, input: unknown): Promise<CommandResult>;
  /** The first update holds everything. */
  subscribe(listener: (update: Update) => void): void;
  /** An intent sent before the page listens is delivered when it does. */
  onIntent(listener: (intent: string) => void): void;
  terminal: TerminalBridge;
}

/** What a page sends to the main process, what it is sent, and what it asks. Terminals have their own map. */
export interface Channels {
  fromPage: { subscribe: []; awaitIntents: [] };
  toPage: { update: [update: Update]; intent: [intent: string] };
  asked: { command: [name: string, input: unknown] };
}

export const channel = <Way extends keyof Channels>(way: Way, name: keyof Channels[Way] & string): string =>
  `${way}:${name}`;
