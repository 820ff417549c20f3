import type { Context, Feature } from '../../engine/types';
import { clip } from '../../format';
import { english } from '../../phrase';

interface Instruction {
  text: string;
  /** The question that it answered. */
  inAnswerTo?: string;
  /** It came through the queue, and so is more likely a task than a standing rule. */
  wasQueued?: boolean;
}

export interface Instructions {
  /** The request that the run began with, which is always kept whole. */
  first?: string;
  later: Instruction[];
  /** How many of the later ones had to make room. */
  dropped: number;
}

declare module '../../engine/types' {
  interface Slices {
    instructions: Instructions;
  }
}

/** In characters, of the later ones together. */
export const instructionsRoom = 40_000;
/** Rules such as "commit each" are short, so anything longer makes room first. */
const longestRule = 500;

const lengthOf = ({ later }: Instructions): number => later.reduce((sum, { text }) => sum + text.length, 0);

function makeRoom(state: Instructions): void {
  while (lengthOf(state) > instructionsRoom) {
    const tooLong = state.later.findIndex(({ text }) => text.length > instructionsRoom);
    const older = state.later.slice(0, -1);
    const choices = [
      tooLong,
      older.findIndex(({ text }) => text.length > longestRule),
      older.findIndex(({ wasQueued }) => wasQueued),
    ];
    state.later.splice(choices.find((index) => index >= 0) ?? 0, 1);
    state.dropped += 1;
  }
}

function keep(state: Instructions, instruction: Instruction, ctx: Context): void {
  const { text, inAnswerTo } = instruction;
  if (state.first === undefined && !inAnswerTo) state.first = text;
  if (text === state.first) return;
  state.later = [...state.later.filter((other) => other.text !== text || other.inAnswerTo !== inAnswerTo), instruction];
  makeRoom(state);
  ctx.persist();
}

/** The user's own words, unchanged, for every later context. The notes are only the agent's account of them. */
export const instructions: Feature<'instructions'> = {
  name: 'instructions',
  initial: { later: [], dropped: 0 },
  on: {
    'run.created'(state, { prompt }) {
      state.first = prompt;
    },
    'turn.started'(state, { origin, text }, ctx) {
      if (origin === 'user') keep(state, { text }, ctx);
    },
    'message.delivered'(state, { message: { usersWords, purpose } }, ctx) {
      if (usersWords) keep(state, { text: usersWords, wasQueued: purpose !== 'prompt' }, ctx);
    },
    'inbox.answered'(state, { item, option, text }, ctx) {
      const chosen =
        item.kind === 'decision' && option !== 'dismiss' ? item.options.find(({ id }) => id === option) : undefined;
      const words = text ?? (chosen && english(chosen.label));
      if (words) keep(state, { text: words, inAnswerTo: clip(item.quote?.text ?? english(item.title), 200) }, ctx);
    },
  },
};
