/* oxlint-disable no-control-regex -- terminal output is made of control characters */
/** Anything but text, its style, and erasing within the line. */
const MORE_THAN_LINES = /\x1b(?!\[[\d;:]*[mK])|[\x0e\x0f\x80-\x9f]/;
const UNFINISHED_SEQUENCE = /^\x1b(?:\[[0-?]*[ -/]*|[\]P_][^\x07\x18\x1a\x9c]*|[ -/]*)$/;
const FINISHED_SEQUENCE = /^\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07]*\x07|[ -/]+[0-~]|[0-OQ-WYZ\\`-~])/;
const EIGHT_BIT_CONTROL = /[\x80-\x9f]/;
const MAX_SEQUENCE_LENGTH = 4_096;
const LINE_END = '\r\n';

export interface Piece {
  text: string;
  /** How many lines it ends. Absent if it may do something that outlasts them, other than set a style. */
  lines?: number;
}

/** Cuts a program's output between escape sequences, and tells which pieces only add lines. */
export class Splitter {
  #unfinished = '';
  /** After a sequence that was malformed or too long to wait for, what looks like text may be the rest of it. */
  #mayBeInSequence = false;

  next(data: string): Piece {
    const output = this.#unfinished + data;
    const tail = lastSequenceOn(output);
    this.#unfinished = tail.length <= MAX_SEQUENCE_LENGTH && UNFINISHED_SEQUENCE.test(tail) ? tail : '';
    const text = output.slice(0, output.length - this.#unfinished.length);
    if (!this.#mayBeInSequence && !MORE_THAN_LINES.test(text)) return { text, lines: countLines(text) };

    const last = lastSequenceOn(text);
    if (last) this.#mayBeInSequence = !FINISHED_SEQUENCE.test(last);
    this.#mayBeInSequence ||= EIGHT_BIT_CONTROL.test(last || text);
    return { text };
  }
}

/** The text from its last escape onwards; empty if it has none. */
function lastSequenceOn(text: string): string {
  const start = text.lastIndexOf('\x1b');
  return start < 0 ? '' : text.slice(start);
}

function countLines(text: string): number {
  let lines = 0;
  for (let at = text.indexOf(LINE_END); at >= 0; at = text.indexOf(LINE_END, at + 1)) lines++;
  return lines;
}
