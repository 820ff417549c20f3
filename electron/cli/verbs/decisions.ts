import type { Verb } from '../context';

export const decisionVerbs: Verb = () => undefined;
