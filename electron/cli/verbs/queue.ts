import type { Verb } from '../context';

export const queueVerb: Verb = () => undefined;
