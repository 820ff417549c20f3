import type { ChangedFile, Changes } from '@core/app/history/changes';
import { t } from '@core/i18n';
import { useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { Badge } from '../../ui/figures';
import { Fold } from '../../ui/fold';
import { CodeBlock, Group, Muted } from '../../ui/layout';
import { LineCounts } from './line-counts';
import { useChanges } from './use-changes';
import styles from './git.module.css';

const shownAtFirst = 8;
const lineTones: Record<string, string> = { '+': 'success', '-': 'danger', '@': 'neutral' };
/** Neighbouring lines with the same first character, which can share one element. */
const stretch = /^([^\n])[^\n]*\n?(?:\1[^\n]*\n?)*/gm;

const changeNames: Partial<Record<ChangedFile['change'], () => string>> = {
  added: () => t('New'),
  untracked: () => t('Untracked'),
  deleted: () => t('Deleted'),
};

function Diff({ runId, path, version }: RunProps & { path: string; version: Changes }) {
  const diff = useAnswer('git.diff', { runId, path }, version);
  if (!diff) return null;
  if (diff.kind === 'binary') return <Muted>{t('This is not a text file.')}</Muted>;
  if (diff.kind === 'huge') return <Muted>{t('This diff is over 256 KB. Open it in your editor.')}</Muted>;
  if (diff.text === '') return <Muted>{t('The file is empty.')}</Muted>;
  return (
    <CodeBlock>
      {[...diff.text.matchAll(stretch)].map(({ 0: lines, 1: sign = '', index }) => (
        <span key={index} className={styles.lines} data-tone={lineTones[sign]}>
          {lines}
        </span>
      ))}
    </CodeBlock>
  );
}

export function ChangedFiles({ runId }: RunProps) {
  const changes = useChanges(runId);
  const [all, setAll] = useState(false);
  if (!changes || changes.total === 0) return null;
  const { files, total } = changes;
  const actions = (
    <>
      <Muted>{all && total > files.length ? t('{{n}} of {{all}}', { n: files.length, all: total }) : total}</Muted>
      {total > shownAtFirst && (
        <Button size="small" variant="ghost" onClick={() => setAll(!all)}>
          {all ? t('Show less') : t('Show all')}
        </Button>
      )}
    </>
  );
  return (
    <Group title={t('Changed files')} actions={actions} flush>
      {files.slice(0, all ? undefined : shownAtFirst).map(({ path, change, added, removed }) => {
        const name = changeNames[change]?.();
        const aside = (
          <>
            {name && <Badge>{name}</Badge>}
            <LineCounts added={added} removed={removed} />
          </>
        );
        return (
          <Fold key={`${change} ${path}`} title={<code title={path}>{path}</code>} aside={aside}>
            <Diff runId={runId} path={path} version={changes} />
          </Fold>
        );
      })}
    </Group>
  );
}
