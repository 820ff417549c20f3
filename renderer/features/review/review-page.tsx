import { type ReviewFile, reviewRoute, type Route, type Scope, scopeOf, t, translate, treeOf } from '@core/view';
import { FileDiff, PanelRight, RefreshCw, Send, Undo2 } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Slot } from '../../shell/slot';
import { attempt, send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { goTo } from '../../state/route';
import { toast } from '../../state/toasts';
import { Button, IconButton } from '../../ui/button';
import { Segmented } from '../../ui/controls';
import { Banner, EmptyState } from '../../ui/feedback';
import { Muted, Page } from '../../ui/layout';
import { RunPlace } from '../../ui/run-place';
import { LineCounts } from '../checkpoints/line-counts';
import { CommentList } from './comments';
import type { DiffProps } from './diff';
import { FilePane } from './file-pane';
import { FileTree } from './file-tree';
import { KeyHelp } from './key-help';
import { useKeys } from './keys';
import { ScopeSelect } from './scope-select';
import { useReview } from './use-review';
import styles from './review.module.css';

const layoutKey = 'review.layout';
const sum = (files: ReviewFile[], key: 'added' | 'removed') => files.reduce((all, file) => all + (file[key] ?? 0), 0);

export function ReviewPage({ route }: { route: Route }) {
  const { runId = '' } = route;
  const scope = scopeOf(route);
  const { listing, failure, isBusy, refresh, revert, lastRevert, undo, forgetReverts } = useReview(runId, scope);
  const run = useRun(runId, ({ project, summary: { name, branch }, review, workspace }) => ({
    project,
    name,
    branch,
    ...review,
    tree: workspace.latest?.tree,
  }));
  // Taken once, since looking moves it. A run from the history arrives a moment after the page.
  const [visit, setVisit] = useState<{ lastLook?: number }>();
  if (run && !visit) setVisit({ lastLook: run.lookedUpTo });
  const [layout, setLayout] = useState<DiffProps['layout']>(
    localStorage.getItem(layoutKey) === 'split' ? 'split' : 'unified',
  );
  const [hasAside, setHasAside] = useState(true);
  const rows = useMemo(() => treeOf(listing?.files ?? []), [listing]);
  const files = useMemo(() => rows.flatMap((row) => row.file ?? []), [rows]);
  const viewed = useMemo(() => new Set(run?.viewed), [run?.viewed]);
  const isUnviewed = ({ version }: ReviewFile) => !viewed.has(version);
  const file = files.find(({ path }) => path === route.query?.path) ?? files.find(isUnviewed) ?? files[0];
  const comments = run?.comments ?? [];

  const show = (place: Scope & { path?: string }) => goTo(reviewRoute(runId, place), { replace: true });
  const open = (wanted?: { path: string }) => wanted && show({ ...scope, path: wanted.path });
  const index = file ? files.indexOf(file) : 0;
  function mark(isViewed: boolean, next = file): void {
    if (file) send('review.mark', { runId, version: file.version, isViewed });
    open(next);
  }
  function chooseLayout(chosen: DiffProps['layout']): void {
    localStorage.setItem(layoutKey, chosen);
    setLayout(chosen);
  }
  async function sendComments(): Promise<void> {
    if (comments.length > 0 && (await attempt('review.send', { runId }))) toast(t('Your comments are on their way.'));
  }
  useKeys({
    j: () => open(files[index + 1]),
    k: () => open(files[index - 1]),
    v: () =>
      mark(
        true,
        [...files.slice(index + 1), ...files].find((other) => other !== file && isUnviewed(other)),
      ),
    s: () => chooseLayout(layout === 'split' ? 'unified' : 'split'),
    S: () => void sendComments(),
    u: lastRevert && undo,
  });

  const title = (
    <span className={styles.title}>
      {t('Review')}
      <span>{run?.name}</span>
      {run && <RunPlace project={run.project} branch={run.branch} />}
    </span>
  );
  const actions = run && (
    <>
      <Slot name="reviewActions" props={{ runId }} />
      <Button variant="primary" icon={Send} disabled={comments.length === 0} onClick={() => void sendComments()}>
        {t('Send to the agent')}
        {comments.length > 0 && ` (${comments.length})`}
      </Button>
    </>
  );
  const isBehind = !isBusy && listing?.upTo && listing.upTo.tree !== run?.tree;
  const layouts = [
    { value: 'unified', label: t('Unified') },
    { value: 'split', label: t('Split') },
  ] as const;
  const toolbar = run && (
    <>
      <ScopeSelect runId={runId} scope={scope} lastLook={visit?.lastLook} version={listing?.id} onChange={show} />
      {file && (
        <Muted>
          {t('{{n}} of {{all}} viewed', { n: files.length - files.filter(isUnviewed).length, all: files.length })}
        </Muted>
      )}
      <LineCounts added={sum(files, 'added')} removed={sum(files, 'removed')} />
      {(isBehind || (failure && run.tree)) && (
        <Button size="small" icon={RefreshCw} onClick={refresh}>
          {t('Show the newest changes')}
        </Button>
      )}
      <span className={styles.spacer} />
      <Segmented label={t('Unified or split')} value={layout} options={layouts} onChange={chooseLayout} />
      <IconButton
        icon={PanelRight}
        label={t('Side panel')}
        aria-pressed={hasAside}
        onClick={() => setHasAside(!hasAside)}
      />
    </>
  );
  const undoButton = (
    <Button size="small" icon={Undo2} onClick={undo}>
      {t('Undo')}
    </Button>
  );

  return (
    <Page title={title} actions={actions} toolbar={toolbar}>
      <div className={styles.review}>
        {file && <FileTree rows={rows} current={file.path} viewed={viewed} onOpen={(path) => open({ path })} />}
        <div className={styles.pane}>
          {failure && (
            <EmptyState icon={FileDiff} title={t('There is nothing to review.')}>
              {translate(failure)}
            </EmptyState>
          )}
          {listing && !file && (
            <EmptyState icon={FileDiff} title={t('There is nothing to review.')}>
              {t('No file has changed here. The list above has other changes to choose from.')}
            </EmptyState>
          )}
          {listing && file && run && (
            <FilePane
              key={file.path}
              {...{ runId, listing, file, layout, comments }}
              commit={scope.commit}
              isViewed={!isUnviewed(file)}
              onViewed={mark}
              onRevert={revert}
            />
          )}
          {lastRevert && (
            <div className={styles.undo}>
              <Banner icon={Undo2} actions={undoButton} onDismiss={forgetReverts}>
                {t('Reverted in {{path}}. The agent will be told.', { path: lastRevert.paths.join(', ') })}
              </Banner>
            </div>
          )}
        </div>
        {run && hasAside && (
          <aside className={styles.aside} aria-label={t('Side panel')}>
            <Slot name="reviewAside" props={{ runId }} />
            <CommentList
              runId={runId}
              comments={comments}
              onOpen={({ path, commit }) =>
                show(
                  commit === scope.commit && files.some((one) => one.path === path)
                    ? { ...scope, path }
                    : { commit, path },
                )
              }
            />
            <KeyHelp />
          </aside>
        )}
      </div>
    </Page>
  );
}
