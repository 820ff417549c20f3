import { answerStyles, bareIntroduction, frontierMax, introduction, releaseCheck } from '../../prompts/policy';
import type { Settings } from '../../settings/schema';

export const activePolicies = (settings: Settings): string[] =>
  [
    settings['policy.frontier'] && frontierMax,
    settings['policy.releaseCheck'] && releaseCheck,
    answerStyles[settings['answers.style']],
  ].filter((text) => typeof text === 'string');

/** What Sentinel appends to the agent's own system prompt at launch. */
export const systemPrompt = (settings: Settings, hasTools = true): string =>
  [hasTools ? introduction : bareIntroduction, ...activePolicies(settings)].join('\n\n');
