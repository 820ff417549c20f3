import type { Agent } from '../agent';
import { ClaudeDriver } from './driver';
import { claudeProgram } from './program';
import { transcriptHolds } from './transcript';

export const claude: Agent = {
  ...claudeProgram,
  prepare: (site) => ClaudeDriver.prepare(site),
  received: transcriptHolds,
};
