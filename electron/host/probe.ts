import type { Finding } from '@core/app/night/types';
import type { Env } from '../system/environment';

export interface ProbeSite {
  project: string;
  /** What a run there is started with. */
  env: Env;
}

/** One check of the night's pre-flight, made for each project. One that throws becomes a warning. */
export type Probe = (site: ProbeSite) => Finding[] | Promise<Finding[]>;
