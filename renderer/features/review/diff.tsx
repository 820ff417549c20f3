import { type Comment, type FileText, findQuote, linesOf, quoteOf, t } from '@core/view';
import { type DiffLineAnnotation, parseDiffFromFile, processFile, type SelectedLineRange } from '@pierre/diffs';
import { CodeView, type CodeViewHandle, type CodeViewReactOptions } from '@pierre/diffs/react';
import { Undo2 } from 'lucide-react';
import { type KeyboardEvent, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { useTheme } from '../../state/settings';
import { Button } from '../../ui/button';
import { CommentCard, CommentEditor } from './comments';
import { useKeys } from './keys';
import { languageOf, nameCommentButton, nameExpandButtons, theme, translateLibrary } from './library';
import { type Row, rowsOf } from './rows';
import styles from './review.module.css';

export interface DiffProps {
  runId: string;
  path: string;
  commit?: string;
  text: FileText;
  layout: 'unified' | 'split';
  comments: Comment[];
  onRevertHunk?: (hunk: number) => void;
}

type Note = { hunk: number } | { comment: Comment; isDraft?: boolean };

const id = 'file';
const sides = { old: 'deletions', new: 'additions' } as const;
/** The library draws an item again only when its version is new. */
let lastVersion = 0;
const nextVersion = (): number => ++lastVersion;

function parse(path: string, { oldText, newText, hunks }: FileText) {
  // The name is not the path, which a patch's header would have to escape.
  const fileOf = (contents?: string) => (contents === undefined ? null : { name: id, contents });
  const [oldFile, newFile] = [fileOf(oldText), fileOf(newText)];
  const ofHunks = oldFile && newFile && processFile(`--- ${id}\n+++ ${id}\n${hunks}`, { oldFile, newFile });
  const lang = languageOf(path, Math.max(oldText?.length ?? 0, newText?.length ?? 0));
  const fileDiff = { ...(ofHunks ?? parseDiffFromFile(oldFile, newFile)), lang, cacheKey: crypto.randomUUID() };
  return { fileDiff, rows: rowsOf(fileDiff), lines: { old: linesOf(oldText ?? ''), new: linesOf(newText ?? '') } };
}

export function Diff({ runId, path, commit, text, layout, comments, onRevertHunk }: DiffProps) {
  const view = useRef<CodeViewHandle<Note, undefined>>(null);
  const frame = useRef<HTMLDivElement>(null);
  const { fileDiff, rows, lines } = useMemo(() => parse(path, text), [path, text]);
  // While lines are chosen, the library keeps its + on them. So a choice ends early, and only its place is kept.
  const [choice, setChoice] = useState<{ range?: SelectedLineRange; madeIn?: FileText }>({});
  const range = choice.madeIn === text ? choice.range : undefined;
  const setRange = (chosen?: SelectedLineRange) => setChoice({ range: chosen, madeIn: text });
  const endChoice = () => setChoice((last) => ({ range: last.range }));
  const [draft, setDraft] = useState<Comment>();
  const themeType = useTheme();
  const canRevertHunks = onRevertHunk !== undefined && text.hunks !== '';
  useEffect(translateLibrary, []);

  const startComment = useCallback(
    ({ start, end, side: startSide = 'additions', endSide = startSide }: SelectedLineRange) => {
      const side = endSide === 'deletions' ? 'old' : 'new';
      // A choice that runs from removed into added lines has no one range, so its last line stands for it.
      const [line, lastLine] = startSide === endSide ? [Math.min(start, end), Math.max(start, end)] : [end, end];
      const quote = quoteOf(lines[side], line, lastLine);
      // This also saves a comment that is being written.
      frame.current?.focus();
      setDraft({ id: crypto.randomUUID(), path, side, line, lastLine, quote, commit, text: '' });
    },
    [lines, path, commit],
  );

  const items = useMemo(() => {
    const noteFor = (comment: Comment, isDraft?: boolean): DiffLineAnnotation<Note>[] => {
      const { side, quote, line, lastLine } = comment;
      const first = findQuote(lines[side], quote, line);
      return first ? [{ side: sides[side], lineNumber: first + lastLine - line, metadata: { comment, isDraft } }] : [];
    };
    const hunkEnds = new Map(rows.filter(({ isChanged }) => isChanged && canRevertHunks).map((row) => [row.hunk, row]));
    const annotations: DiffLineAnnotation<Note>[] = [
      ...comments.filter((comment) => comment.path === path && comment.id !== draft?.id).flatMap((one) => noteFor(one)),
      ...(draft ? noteFor(draft, true) : []),
      ...[...hunkEnds.values()].map(({ side, lineNumber, hunk }) => ({ side, lineNumber, metadata: { hunk } })),
    ];
    return [{ id, type: 'diff' as const, fileDiff, annotations, version: nextVersion() }];
  }, [fileDiff, rows, lines, comments, draft, path, canRevertHunks]);

  const options = useMemo(
    (): CodeViewReactOptions<Note, undefined> => ({
      theme,
      themeType,
      preferredHighlighter: 'shiki-js',
      diffStyle: layout,
      diffIndicators: 'classic',
      lineDiffType: 'word-alt',
      overflow: 'wrap',
      disableFileHeader: true,
      enableLineSelection: true,
      enableGutterUtility: true,
      onLineEnter: nameCommentButton,
      onPostRender: nameExpandButtons,
      onGutterUtilityClick: (chosen: SelectedLineRange) => startComment(chosen),
    }),
    [themeType, layout, startComment],
  );

  const place = choice.range;
  const cursor = rows.findIndex(
    ({ side, lineNumber }) => lineNumber === place?.end && side === (place.endSide ?? place.side ?? 'additions'),
  );
  const hunk = rows[cursor]?.hunk;

  function moveTo(row: Row | undefined, { extend = false, align = 'nearest' as 'nearest' | 'center' } = {}): void {
    if (!row) return;
    const { side, lineNumber } = row;
    const start = extend && range ? range : { start: lineNumber, side };
    setRange({ ...start, end: lineNumber, endSide: side });
    view.current?.scrollTo({ type: 'line', id, lineNumber, side, align });
    frame.current?.focus();
  }
  const moveToHunk = (index: number) =>
    moveTo(
      rows.find((row) => row.hunk === index && row.isChanged),
      { align: 'center' },
    );
  useKeys({
    n: () => moveToHunk((hunk ?? -1) + 1),
    p: () => moveToHunk((hunk ?? fileDiff.hunks.length) - 1),
    c: () => (range ? startComment(range) : moveToHunk(hunk ?? 0)),
    Escape: range && endChoice,
    r: () => range && canRevertHunks && hunk !== undefined && onRevertHunk(hunk),
  });
  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.composedPath()[0] !== frame.current) return;
    // A comment's box takes a moment to appear, and what is typed meanwhile is not meant as a shortcut.
    if (draft && event.key.length === 1) event.preventDefault();
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || event.altKey) return;
    event.preventDefault();
    moveTo(rows[Math.max(cursor + by, 0)], { extend: event.shiftKey });
  }

  function closeDraft(): void {
    setChoice((last) => (last === choice ? { range: last.range } : last));
    setDraft((open) => (open === draft ? undefined : open));
    if (document.activeElement instanceof HTMLTextAreaElement) frame.current?.focus();
  }

  function renderNote(note: Note) {
    if ('hunk' in note) {
      return (
        <div className={styles.hunkEnd}>
          <Button size="small" variant="ghost" icon={Undo2} onClick={() => onRevertHunk?.(note.hunk)}>
            {t('Revert this change')}
          </Button>
        </div>
      );
    }
    const props = { runId, comment: note.comment };
    return (
      <div key={note.comment.id} className={styles.note}>
        {note.isDraft ? <CommentEditor {...props} onClose={closeDraft} /> : <CommentCard {...props} />}
      </div>
    );
  }

  const scroller = useCallback((element: HTMLDivElement | null) => {
    frame.current = element;
    if (element) element.tabIndex = 0;
  }, []);

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- they bubble from the scroller
    <section className={styles.diff} aria-label={t('Changes')} onKeyDown={onKeyDown}>
      <CodeView<Note>
        ref={view}
        containerRef={scroller}
        className={styles.code}
        items={items}
        options={options}
        selectedLines={range ? { id, range } : null}
        onSelectedLinesChange={(selection) => setRange(selection?.range)}
        renderAnnotation={(...[{ metadata }]) => renderNote(metadata)}
      />
    </section>
  );
}
