import type { TerminalTheme } from './appearance';

export interface TerminalSize {
  cols: number;
  rows: number;
}

/** The receiving end of a terminal: a window, as either side of the bridge sees it. */
export interface TerminalViewer {
  /** Forget what is shown and draw this instead. */
  replay(screen: string): void;
  output(data: string): void;
}

/** What a viewer may do to the terminal it is attached to. */
export interface TerminalConnection {
  input(data: string): void;
  /** Old-style mouse reports, one byte a character. */
  inputBytes(bytes: string): void;
  /** Reports that this many characters of `output` have been drawn. */
  acknowledge(characters: number): void;
  resize(size: TerminalSize): void;
  setTheme(theme: TerminalTheme): void;
  detach(): void;
}

export interface TerminalBridge {
  platform: string;
  /** The system's version. */
  release: string;
  /** The most lines a viewer may keep above its screen. In a flood it is not sent older ones. */
  scrollback: number;
  attach(runId: string, size: TerminalSize, viewer: TerminalViewer): TerminalConnection;
  copy(text: string): void;
  /** Makes the window receive an ordinary paste event. */
  paste(): void;
  openLink(url: string): void;
  /** Where a dropped or pasted `File` is on disk; empty if it exists only in memory. */
  pathOf(file: object): string;
  /** Saves a pasted image and returns its path. */
  saveImage(bytes: ArrayBuffer, type: string): Promise<string>;
}

/** Arguments of each message from a window. `view` tells a window's attachments apart. */
export interface TerminalMessages {
  attach: [view: number, runId: string, size: TerminalSize];
  input: [view: number, data: string];
  inputBytes: [view: number, bytes: string];
  acknowledge: [view: number, characters: number];
  resize: [view: number, size: TerminalSize];
  setTheme: [view: number, theme: TerminalTheme];
  detach: [view: number];
  copy: [text: string];
  paste: [];
  openLink: [url: string];
}

export const terminalChannel = (name: keyof TerminalMessages | 'saveImage' | 'screen') => `terminal:${name}`;

/** A viewer acknowledges in steps of this size, so that an echoed key costs no extra message. */
export const ACKNOWLEDGE_STEP = 5_000;
export const SCROLLBACK_LINES = 5_000;
export const MAX_INPUT_CHARACTERS = 8_000_000;
export const MAX_IMAGE_BYTES = 32_000_000;
export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
