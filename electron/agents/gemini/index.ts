import type { Agent } from '../agent';

export const gemini: Agent = {
  program: 'gemini',
  variable: 'SENTINEL_GEMINI',
  prepare() {
    throw new Error('Gemini is not supported yet');
  },
  received: () => false,
};
