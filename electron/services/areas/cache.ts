import { modelSurvey } from '../model-survey';
import type { Service } from '../service';

export const cacheServices: Service[] = [modelSurvey];
