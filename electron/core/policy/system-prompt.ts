import type { Settings } from '../settings/schema';

export const systemPrompt = (_settings: Settings): string => '';
