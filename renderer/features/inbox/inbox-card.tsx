import { type InboxItem, t, translate } from '@core/view';
import { Hand, type LucideIcon, MessageCircleQuestionMark, ShieldAlert, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Slot } from '../../shell/slot';
import { send } from '../../state/call';
import { CodeBlock } from '../../ui/layout';
import { RunPlace } from '../../ui/run-place';
import { Answers } from './answers';
import { cardTitle } from './card-title';
import { visibleText } from './visible-text';
import styles from './inbox.module.css';

export interface InboxEntry {
  runId: string;
  host?: string;
  project: string;
  name: string;
  branch?: string;
  item: InboxItem;
}

export const kindLooks: Record<InboxItem['kind'], { icon: LucideIcon; name: () => string }> = {
  approval: { icon: ShieldAlert, name: () => t('Approval') },
  confirmation: { icon: Hand, name: () => t('Confirmation') },
  decision: { icon: MessageCircleQuestionMark, name: () => t('Decision') },
  attention: { icon: TriangleAlert, name: () => t('Needs a look') },
};

function scrollToMark(mark: HTMLElement | null): void {
  const block = mark?.parentElement;
  if (block) block.scrollTop = mark.offsetTop - block.offsetTop - block.clientHeight / 2;
}

function Marked({ text, span }: NonNullable<InboxItem['quote']>) {
  const isAllOfIt = span?.start === 0 && span.end >= text.trimEnd().length;
  if (!span || isAllOfIt) return visibleText(text);
  return (
    <>
      {visibleText(text.slice(0, span.start))}
      <mark ref={scrollToMark}>{visibleText(text.slice(span.start, span.end))}</mark>
      {visibleText(text.slice(span.end))}
    </>
  );
}

/** Tells the main process while the element is on screen, since the Allow and Deny hotkeys act on no other card. */
function useReportInView(runId: string, itemId: string) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) =>
      send('card.inView', changes.at(-1)?.isIntersecting ? { card: { runId, itemId } } : {}),
    );
    if (element.current) observer.observe(element.current);
    return () => {
      observer.disconnect();
      send('card.inView', {});
    };
  }, [runId, itemId]);
  return element;
}

interface InboxCardProps {
  entry: InboxEntry;
  /** Says which run asks, where that is not plain from the window. */
  named?: boolean;
  corner?: ReactNode;
}

/** A window shows one at a time. */
export function InboxCard({ entry: { runId, host, project, name, branch, item }, named, corner }: InboxCardProps) {
  const question = useReportInView(runId, item.id);
  const { icon: Icon, name: kindName } = kindLooks[item.kind];
  const title = cardTitle(item);
  const quote = item.quote && <Marked {...item.quote} />;
  return (
    <article className={styles.card} aria-label={title.text}>
      <div className={styles.origin}>
        <Icon size={14} />
        <strong>{kindName()}</strong>
        <div>
          {named && <span>{name}</span>}
          {named && <RunPlace host={host} project={project} branch={branch} />}
        </div>
        {corner}
      </div>
      <div className={styles.question} ref={question}>
        <h2 data-command={title.isCommand}>{title.isWhole ? quote : title.text}</h2>
        {title.isCommand && <p>{visibleText(translate(item.title))}</p>}
        {quote && !title.isWhole && <CodeBlock>{quote}</CodeBlock>}
        {item.detail && <p>{visibleText(translate(item.detail))}</p>}
        <Slot name="cardDetail" props={{ runId, item }} />
      </div>
      <Answers runId={runId} item={item} />
    </article>
  );
}
