import { type Contribution, load } from '../app/slots';

export const contribution: Contribution = { pages: { report: load(() => import('./report-page'), 'ReportPage') } };
