import { z } from 'zod';
import type { Feature, InputsOf } from '../../engine/types';
import { phrase, Refusal } from '../../phrase';
import { cleanName, maxNameLength, nameFromPrompt } from './names';

const commands = {
  /** An empty name goes back to the prompt's. */
  'run.rename': { input: z.object({ name: z.string() }) },
};

declare module '../../engine/types' {
  interface Slices {
    /** There is no branch outside a repository, or on a detached HEAD. An ended run keeps its last. */
    identity: { name?: string; branch?: string };
  }
  interface RunCommands extends InputsOf<typeof commands> {}
  interface Events {
    'branch.changed': { branch?: string };
  }
}

/** What tells a run from the others in its project. */
export const identity: Feature<'identity'> = {
  name: 'identity',
  initial: {},
  commands,
  on: {
    'run.rename'(state, command, ctx) {
      const name = cleanName(command.name);
      if (name.length > maxNameLength) {
        throw new Refusal(phrase('A name has at most {{n}} characters.', { n: maxNameLength }));
      }
      state.name = name || undefined;
      ctx.persist();
    },
    'branch.changed'(state, { branch }) {
      state.branch = branch;
    },
  },
  settle(state, { run }) {
    const name = state.name ?? nameFromPrompt(run.turn.objective);
    if (name !== undefined) state.name = name;
  },
};
