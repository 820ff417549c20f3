import { gapWords, reasonWords } from '@core/app/checkpoints';
import { englishMoment } from '@core/app/report/moment';
import { english } from '@core/phrase';
import type { ChangedFile } from '@core/run/workspace/types';
import { pickRun, table, type Verb } from '../context';

/** A file's name can hold a line break, which would pass for another row. */
const shown = (path: string): string => (/\p{Cc}/u.test(path) ? JSON.stringify(path) : path);

const asJson = ({ path, status, added, removed }: ChangedFile) => ({
  path,
  status,
  added: added ?? null,
  removed: removed ?? null,
});

export const checkpointVerbs: Verb = (program, cli) => {
  program
    .command('checkpoints')
    .description("list the run's checkpoints, oldest first, and what they do not cover")
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const { checkpoints, gaps, failure } = await cli.call('checkpoints.list', { runId: await pickRun(program, cli) });
      if (json) {
        const listed = checkpoints.map(({ id, at, reason }) => ({ id, at: new Date(at).toISOString(), reason }));
        return cli.print(
          JSON.stringify({ checkpoints: listed, notCovered: gaps, failure: failure ? english(failure) : null }),
        );
      }
      const rows = checkpoints.map(({ id, at, reason, files }) => [
        id,
        englishMoment(at),
        english(reasonWords[reason]),
        String(files),
      ]);
      cli.print(
        rows.length > 0 ? table([['ID', 'TAKEN', 'WHEN', 'FILES CHANGED'], ...rows]) : 'There are no checkpoints.',
      );
      if (gaps.length > 0)
        cli.print(`\nNot covered:\n${table(gaps.map(({ path, why }) => [shown(path), english(gapWords[why])]))}`);
      if (failure) cli.print(`\nNew changes cannot be undone. ${english(failure)}`);
    });

  program
    .command('diff')
    .description('list the files that differ from a checkpoint')
    .argument('[id]', 'a checkpoint (default: the first)')
    .option('--json', 'print JSON')
    .action(async (from: string | undefined, { json }: { json?: boolean }) => {
      const files = await cli.call('checkpoints.changes', { runId: await pickRun(program, cli), from, renames: false });
      if (json) return cli.print(JSON.stringify({ files: files.map(asJson) }));
      const rows = files.map(({ path, status, added, removed, withheld }) => [
        status,
        shown(path),
        withheld ?? `+${added} -${removed}`,
      ]);
      cli.print(rows.length > 0 ? table(rows) : 'No file has changed.');
    });

  program
    .command('restore')
    .description('put files back as they were at a checkpoint; this can be undone')
    .argument('<id>', 'as "sentinel checkpoints" shows it')
    .argument('[path...]', 'files or folders (default: all)')
    .option('--dry-run', 'only say what would change')
    .action(async (id: string, paths: string[], { dryRun }: { dryRun?: boolean }) => {
      const request = { runId: await pickRun(program, cli), id, paths, cwd: cli.cwd };
      const result = dryRun
        ? { ...(await cli.call('checkpoints.preview', request)), undoId: undefined }
        : await cli.call('checkpoints.restore', request);
      const rows = [
        ...result.write.map((path) => [dryRun ? 'would restore' : 'restored', shown(path)]),
        ...result.remove.map((path) => [dryRun ? 'would delete' : 'deleted', shown(path)]),
        ...result.left.map((path) => ['left as it is', shown(path)]),
      ];
      cli.print(rows.length > 0 ? table(rows) : 'No file differs from that checkpoint.');
      for (const warning of result.warnings) cli.print(english(warning));
      if (result.undoId && rows.length > result.left.length)
        cli.print(`To undo this: sentinel restore ${result.undoId} --run ${request.runId}`);
      if (result.left.length === 0) return;
      cli.print('What was left is not covered, or cannot be written. Move it away and restore again.');
      if (!dryRun) cli.fail();
    });
};
