export const claudeProgram = { program: 'claude', variable: 'SENTINEL_CLAUDE' } as const;

/** The first version that loads mods. */
export const minimumVersion = '2.1.287';
