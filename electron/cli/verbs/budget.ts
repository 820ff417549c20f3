import type { Verb } from '../context';

export const budgetVerbs: Verb = () => undefined;
