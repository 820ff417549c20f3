import { reviewRoute, type Span, t } from '@core/view';
import { FileDiff } from 'lucide-react';
import { useState } from 'react';
import { goTo } from '../../state/route';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { Badge } from '../../ui/figures';
import { Fold } from '../../ui/fold';
import { CodeBlock, Inline, Muted } from '../../ui/layout';
import { statusNames, whyWithheld } from './file-words';
import { LineCounts } from './line-counts';
import styles from './checkpoints.module.css';

const lineTones: Record<string, string> = { '+': 'success', '-': 'danger', '@': 'neutral' };
/** Neighbouring lines with the same first character, which can share one element. */
const stretch = /^([^\n])[^\n]*\n?(?:\1[^\n]*\n?)*/gm;

/** The first of `items`, and a button for more while there are any. */
export function useFirst<Item>(items: Item[], atFirst = 8) {
  const [count, setCount] = useState(atFirst);
  const more = items.length > count && (
    <div className={styles.more}>
      <Button size="small" variant="ghost" onClick={() => setCount(count + 100)}>
        {t('Show more ({{n}})', { n: items.length - count })}
      </Button>
    </div>
  );
  return { shown: items.slice(0, count), more };
}

function Patch({ span, path }: { span: Span; path: string }) {
  const patch = useAnswer('checkpoints.patch', { ...span, path });
  if (patch === '') return <Muted>{t('No line has changed.')}</Muted>;
  if (!patch) return null;
  return (
    <CodeBlock>
      {[...patch.matchAll(stretch)].map(({ 0: lines, 1: sign = '', index }) => (
        <span key={index} className={styles.lines} data-tone={lineTones[sign]}>
          {lines}
        </span>
      ))}
    </CodeBlock>
  );
}

/** A span with a start is one step, and any other is the whole run. */
export function OpenReview({ span: { runId, from, to }, path }: { span: Span; path?: string }) {
  return (
    <Button size="small" icon={FileDiff} onClick={() => goTo(reviewRoute(runId, { step: from && to, path }))}>
      {t('Open in the review')}
    </Button>
  );
}

/** Lines of a flush card, each of which opens to its diff. */
export function FileList({ span }: { span: Span }) {
  const { shown, more } = useFirst(useAnswer('checkpoints.changes', span) ?? []);
  return (
    <>
      {shown.map(({ path, from, status, withheld, added, removed }) => {
        const name = statusNames[status]?.();
        const aside = (
          <>
            {name && <Badge>{name}</Badge>}
            <LineCounts added={added} removed={removed} />
          </>
        );
        return (
          <Fold key={path} title={<code title={path}>{path}</code>} detail={from} aside={aside}>
            {withheld ? <Muted>{whyWithheld[withheld]()}</Muted> : <Patch span={span} path={path} />}
            <Inline>
              <OpenReview span={span} path={path} />
            </Inline>
          </Fold>
        );
      })}
      {more}
    </>
  );
}
