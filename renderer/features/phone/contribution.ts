import { type Contribution, load } from '../../shell/slots';

const answers = load(() => import('./phone-answers'), 'PhoneAnswers');

export const contribution: Contribution = {
  night: [{ order: 10, Component: load(() => import('./phone-row'), 'PhoneGroup') }],
  activity: [{ order: 5, Component: answers }],
  runPage: [{ order: 60, Component: answers }],
};
