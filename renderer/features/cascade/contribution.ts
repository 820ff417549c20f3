import { type Contribution, load } from '../../shell/slots';
import { StepFigure } from './step-figure';

export const contribution: Contribution = {
  band: [{ order: 15, Component: StepFigure }],
  behaviour: [{ order: 10, Component: load(() => import('./chain-block'), 'ChainBlock') }],
};
