import type { Verb } from '../context';

export const watchVerb: Verb = () => undefined;
