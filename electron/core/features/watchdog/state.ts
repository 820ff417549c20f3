/** What the run is waiting for. */
export type Wait = 'start' | 'turn' | 'delivery' | 'handoff' | 'background';

export type Move = 'wake' | 'restart' | 'fresh';

/** What can be seen of an agent from outside, since the look before. */
export interface Signs {
  /** The client wrote to its terminal, by itself or when asked to redraw. */
  hasDrawn: boolean;
  /** The transcript or a task's output grew, or the agent's commands used the processor. */
  hasProgressed: boolean;
  hasUserTyped: boolean;
  /** `draft`: the prompt, with unsent text. `still` and `moving` are screens without a prompt. */
  screen: 'prompt' | 'draft' | 'still' | 'moving';
  /** How the dialog begins, if there is one. */
  text: string;
}

/** A stretch with no word from the agent. Its times are added up look by look, so that sleep does not count. */
export interface Silence {
  lookedAt: number;
  nextLookAt: number;
  /** Without progress. */
  quietMs: number;
  /** Without output to the terminal. */
  muteMs: number;
  /** At one screen that is not the prompt. */
  stillMs: number;
  /** It was the watchdog that pointed the user to the terminal. */
  showsDialog?: boolean;
}

export interface Watchdog {
  silence?: Silence;
  moves: { move: Move; at: number }[];
}

declare module '../../engine/types' {
  interface Slices {
    watchdog: Watchdog;
  }
  interface Events {
    'signs.seen': Signs & Effects['signs.look'];
  }
  interface Effects {
    'signs.look': { since: number; asksForRedraw: boolean };
  }
}
