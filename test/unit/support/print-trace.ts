import { formatTrace, maxTraceLength } from '@core/engine/trace';
import { afterEach } from 'vitest';
import { latest } from './latest-bench';

afterEach(({ task }) => {
  if (task.result?.state === 'fail' && latest.bench)
    console.log(formatTrace(latest.bench.trace.slice(-maxTraceLength)));
  latest.bench = undefined;
});
