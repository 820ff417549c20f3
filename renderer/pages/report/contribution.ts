import { type Contribution, load } from '../../shell/slots';

export const contribution: Contribution = { pages: { report: load(() => import('./report-page'), 'ReportPage') } };
