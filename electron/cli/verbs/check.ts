import type { Verb } from '../context';

export const checkVerb: Verb = () => undefined;
