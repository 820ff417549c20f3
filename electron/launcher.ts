// A process of its own, beside the app: see system/launcher.ts.
import type { LaunchOrder, LaunchReport } from './system/launcher';
import { runProgram } from './system/program';

const tell = (report: LaunchReport): unknown => process.connected && process.send?.(report);

process.on('message', ({ id, call }: LaunchOrder) => {
  runProgram(call).then(
    (result) => tell({ id, result }),
    (error: Error) => tell({ id, error }),
  );
});
