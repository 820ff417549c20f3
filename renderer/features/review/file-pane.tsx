import { type FileKind, type FileText, type Listing, type ReviewFile, t } from '@core/view';
import { EyeOff, FileCheck, Undo2 } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Isolated } from '../../shell/slot';
import { load } from '../../shell/slots';
import { call, reasonOf } from '../../state/call';
import { Button } from '../../ui/button';
import { Banner, EmptyState } from '../../ui/feedback';
import { Badge } from '../../ui/figures';
import { statusNames, whyWithheld } from '../checkpoints/file-words';
import { LineCounts } from '../checkpoints/line-counts';
import { visibleText } from '../inbox/visible-text';
import type { DiffProps } from './diff';
import { useKeys } from './keys';
import styles from './review.module.css';

/** The library loads while the changes are being listed. */
const loading = import('./diff');
const Diff = load(() => loading, 'Diff');

const kindNames: Record<FileKind, () => string> = {
  file: () => t('Plain file'),
  executable: () => t('Executable'),
  link: () => t('Symbolic link'),
};

interface FilePaneProps extends Pick<DiffProps, 'runId' | 'commit' | 'layout' | 'comments'> {
  listing: Listing;
  file: ReviewFile;
  isViewed: boolean;
  onViewed: (isViewed: boolean) => void;
  onRevert: (file: ReviewFile, hunk?: number) => void;
}

type Reading = { version: string; text?: FileText | null; failure?: string };

/** It is mounted afresh for another file. For another version, the last stays drawn until that is read. */
export function FilePane({ listing, file, isViewed, onViewed, onRevert, ...diff }: FilePaneProps) {
  const { runId } = diff;
  const { path, from, status, withheld, version } = file;
  const [reading, setReading] = useState<Reading>();
  const isCurrent = reading?.version === version;
  useEffect(() => {
    if (isCurrent) return undefined;
    let isWanted = true;
    call('review.read', { runId, listing: listing.id, path }).then(
      (text) => isWanted && setReading({ version, text }),
      (error: unknown) => isWanted && setReading({ version, failure: reasonOf(error) }),
    );
    return () => void (isWanted = false);
  }, [runId, listing.id, path, version, isCurrent]);

  const revert = (hunk?: number) => listing.canRevert && isCurrent && onRevert(file, hunk);
  useKeys({ R: () => revert() });
  const text = withheld ? undefined : reading?.text;
  const hasLines = text && (text.hunks !== '' || (text.oldText ?? '') !== (text.newText ?? ''));
  const statusName = statusNames[status]?.();
  return (
    <>
      <div className={styles.fileHeader}>
        <h2 title={from ? `${from} → ${path}` : path}>
          {from && <span>{visibleText(from)} → </span>}
          {visibleText(path)}
        </h2>
        {statusName && <Badge>{statusName}</Badge>}
        {text?.kinds && <Badge>{`${kindNames[text.kinds.old]()} → ${kindNames[text.kinds.new]()}`}</Badge>}
        <LineCounts {...file} />
        <div>
          {listing.canRevert && (
            <Button size="small" variant="ghost" icon={Undo2} onClick={() => revert()}>
              {t('Revert the file')}
            </Button>
          )}
          <label>
            <input type="checkbox" checked={isViewed} onChange={({ target }) => onViewed(target.checked)} />
            {t('Viewed')}
          </label>
        </div>
      </div>
      {reading?.failure && <Banner tone="danger">{reading.failure}</Banner>}
      {withheld && <EmptyState icon={EyeOff} title={whyWithheld[withheld]()} />}
      {text && !hasLines && <EmptyState icon={FileCheck} title={t('No line has changed.')} />}
      {hasLines && (
        <Isolated>
          <Diff {...diff} path={path} text={text} onRevertHunk={listing.canRevert ? revert : undefined} />
        </Isolated>
      )}
    </>
  );
}
