import type { Listing } from '@core/app/review/types';
import type { ChangedFile, Snapshot } from '@core/run/workspace/types';
import type { Difference } from '../../workspace/compare';
import type { Workspace } from '../../workspace/workspace';

export interface Change {
  file: ChangedFile;
  difference: Difference;
}

/** Where a review's changes come from: two checkpoints, or two commits. */
export interface ChangeSource {
  changes: Change[];
  /** Runs git where the changes' blobs are. */
  git: (args: string[]) => Promise<Buffer>;
  upTo?: Listing['upTo'];
  /** The folder in which they can be reverted, if they can. */
  revertible?: { workspace: Workspace; from: Snapshot; to: Snapshot };
}

export const bytesOf = ({ git }: ChangeSource, blob: string): Promise<Buffer> => git(['cat-file', 'blob', blob]);

/** Without the header, and the same whatever the repository's configuration says. */
export async function hunksOf({ git }: ChangeSource, { old, new: next }: Difference): Promise<string> {
  if (!old || !next) return '';
  const plain = ['--no-ext-diff', '--no-textconv', '--no-color', '--text', '--unified=3', '--inter-hunk-context=0'];
  const patch = (await git(['diff', ...plain, '--histogram', old.blob, next.blob])).toString();
  const start = patch.indexOf('\n@@');
  return start < 0 ? '' : patch.slice(start + 1);
}
