import { droppedPaths, IMAGE_TYPES, MAX_IMAGE_BYTES, MAX_INPUT_CHARACTERS, pastableText, t } from '@core/view';
import type { Terminal } from '@xterm/xterm';
import { bridge } from './bridge';

const OSC_CLIPBOARD = 52;
/** A full-screen client does its own selecting, and copies just after the mouse or a key is released. */
const COPY_WINDOW_MS = 2_000;
const PASTE_BRACKETS_LENGTH = 12;

/** Pastes and drops of text, files and images. What cannot be taken is explained to `onRefusal`. */
export function acceptTransfers(
  xterm: Terminal,
  element: HTMLElement,
  signal: AbortSignal,
  onRefusal: (reason: string) => void,
): void {
  const receive = (event: Event, transfer: DataTransfer | null) => {
    event.preventDefault();
    event.stopPropagation();
    if (!transfer) return;
    xterm.focus();
    textOf(transfer).then(
      (text) => text && xterm.paste(pastableText(text)),
      (error: Error) => onRefusal(error.message),
    );
  };
  element.addEventListener('paste', (event) => receive(event, event.clipboardData), { capture: true, signal });
  element.addEventListener('drop', (event) => receive(event, event.dataTransfer), { signal });
  element.addEventListener('dragover', (event) => event.preventDefault(), { signal });
}

async function textOf(transfer: DataTransfer): Promise<string> {
  const text = transfer.getData('text/plain');
  const files = [...transfer.files];
  // Office programs put a picture of the copied text beside the text itself.
  if (files.some((file) => !text || bridge.pathOf(file))) {
    return droppedPaths(await Promise.all(files.map(pathFor)), bridge.platform);
  }
  if (text.length + PASTE_BRACKETS_LENGTH <= MAX_INPUT_CHARACTERS) return text;
  throw new Error(t('That is too much text to paste. Save it to a file and drop the file here.'));
}

async function pathFor(file: File): Promise<string> {
  const path = bridge.pathOf(file);
  if (path) return path;
  if (IMAGE_TYPES.includes(file.type) && file.size <= MAX_IMAGE_BYTES) {
    return bridge.saveImage(await file.arrayBuffer(), file.type);
  }
  throw new Error(
    t('A pasted image must be a PNG, JPEG, GIF or WebP of at most {{n}} MB.', { n: MAX_IMAGE_BYTES / 1e6 }),
  );
}

/** A program may set the clipboard once, right after the user acts in this terminal. It can never read it. */
export function allowRequestedCopies(xterm: Terminal, element: HTMLElement, signal: AbortSignal): void {
  let actedAt = -Infinity;
  for (const type of ['keydown', 'mouseup']) {
    element.addEventListener(type, () => (actedAt = performance.now()), { capture: true, signal });
  }
  xterm.parser.registerOscHandler(OSC_CLIPBOARD, (request) => {
    const base64 = /^\w*;([\w+/=]+)$/.exec(request)?.[1];
    if (!base64 || performance.now() - actedAt > COPY_WINDOW_MS) return true;
    actedAt = -Infinity;
    try {
      bridge.copy(new TextDecoder().decode(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))));
    } catch {
      // Not base64: there is nothing to copy.
    }
    return true;
  });
}
