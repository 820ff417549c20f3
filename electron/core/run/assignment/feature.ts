import type { Feature } from '../../engine/types';

declare module '../../engine/types' {
  interface Slices {
    /** The task of the backlog that the run was made for, if any. `checkout` is the user's own work tree. */
    assignment: { task?: { id: string; checkout: string; variables: Record<string, string> } };
  }
}

export const assignment: Feature<'assignment'> = { name: 'assignment', initial: {}, on: {} };
