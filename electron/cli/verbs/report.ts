import type { Verb } from '../context';

export const reportVerb: Verb = () => undefined;
