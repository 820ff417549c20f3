import type { Agent } from '../agent';
import { transcriptHolds } from './transcript';

export const gemini: Agent = {
  program: 'gemini',
  variable: 'SENTINEL_GEMINI',
  prepare: async (site) => (await import('./driver')).driveGemini(site),
  received: transcriptHolds,
};
