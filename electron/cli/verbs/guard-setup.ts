export { guardVerb } from './guard';
