import { serveSharedBudget } from '../budget';
import { keepAwake } from '../keep-awake';
import { serveReport } from '../report';
import type { Service } from '../service';
import { serveWatchers } from '../watchers';

export const nightServices: Service[] = [serveWatchers, serveSharedBudget, keepAwake, serveReport];
