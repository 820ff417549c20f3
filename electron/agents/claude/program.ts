export const claudeProgram = { program: 'claude', variable: 'SENTINEL_CLAUDE' } as const;

/** The version that the tests run. An older one may lack `onFailure`, without which the guard fails open. */
export const minimumVersion = '2.1.358';
