import { baseName, type Comment, t } from '@core/view';
import { Pencil, Trash2 } from 'lucide-react';
import { type KeyboardEvent, useRef, useState } from 'react';
import { attempt, send } from '../../state/call';
import { Button, IconButton } from '../../ui/button';
import { TextArea } from '../../ui/controls';
import { isEnter } from '../../ui/keys';
import { Group, Muted } from '../../ui/layout';
import styles from './review.module.css';

interface CommentProps {
  runId: string;
  comment: Comment;
}

const focus = (element: HTMLTextAreaElement | null): void => void requestAnimationFrame(() => element?.focus());

/** What is typed is kept when the focus leaves, so only Escape drops it. */
export function CommentEditor({ runId, comment, onClose }: CommentProps & { onClose: () => void }) {
  const [text, setText] = useState(comment.text);
  const isDropped = useRef(false);
  const keep = (): Promise<boolean> => attempt('review.comment', { runId, comment: { ...comment, text } });
  async function finish(): Promise<void> {
    if (isDropped.current || text.trim() === '' || (await keep())) onClose();
  }
  function onKeyDown(event: KeyboardEvent): void {
    const isEscape = event.key === 'Escape' && !event.nativeEvent.isComposing;
    if (!isEscape && !isEnter(event)) return;
    event.preventDefault();
    isDropped.current = isEscape;
    void finish();
  }
  function onBlur(): void {
    // In another window, the user may only be looking something up.
    if (document.hasFocus()) void finish();
    else if (!isDropped.current && text.trim() !== '') void keep();
  }
  return (
    <div className={styles.editor}>
      <TextArea
        ref={focus}
        label={t('Comment')}
        placeholder={t('What should the agent change here?')}
        value={text}
        onChange={setText}
        onKeyDown={onKeyDown}
        onBlur={onBlur}
      />
      <Muted>{t('Enter saves, and Esc cancels.')}</Muted>
      <Button size="small" onClick={() => void finish()}>
        {t('Save')}
      </Button>
    </div>
  );
}

export function CommentCard({ runId, comment, onOpen }: CommentProps & { onOpen?: () => void }) {
  const [isEditing, setEditing] = useState(false);
  if (isEditing) return <CommentEditor runId={runId} comment={comment} onClose={() => setEditing(false)} />;
  const { id, path, line, lastLine, text } = comment;
  return (
    <div className={styles.comment}>
      <div>
        {onOpen && (
          <button type="button" title={path} onClick={onOpen}>
            <code>{`${baseName(path)}:${line}${lastLine > line ? `–${lastLine}` : ''}`}</code>
          </button>
        )}
        <p>{text}</p>
      </div>
      <IconButton size="small" icon={Pencil} label={t('Edit')} onClick={() => setEditing(true)} />
      <IconButton
        size="small"
        icon={Trash2}
        label={t('Delete')}
        onClick={() => send('review.uncomment', { runId, id })}
      />
    </div>
  );
}

interface CommentListProps {
  runId: string;
  comments: Comment[];
  onOpen: (comment: Comment) => void;
}

export function CommentList({ runId, comments, onOpen }: CommentListProps) {
  return (
    <Group title={t('Unsent comments')} flush={comments.length > 0}>
      {comments.length === 0 && <Muted>{t('Point at a line and press +, or choose one and press C.')}</Muted>}
      {comments.map((comment) => (
        <CommentCard key={comment.id} runId={runId} comment={comment} onOpen={() => onOpen(comment)} />
      ))}
    </Group>
  );
}
