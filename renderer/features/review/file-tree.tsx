import { type ReviewFile, t, type TreeRow } from '@core/view';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Check, ChevronDown, ChevronRight, File, FileMinus, FilePlus, FileSymlink } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { statusNames } from '../checkpoints/file-words';
import { LineCounts } from '../checkpoints/line-counts';
import { visibleText } from '../inbox/visible-text';
import styles from './review.module.css';

const rowHeight = 26;
const icons = { added: FilePlus, deleted: FileMinus, modified: File, renamed: FileSymlink };

interface FileTreeProps {
  rows: TreeRow<ReviewFile>[];
  current: string;
  viewed: Set<string>;
  onOpen: (path: string) => void;
}

export function FileTree({ rows, current, viewed, onOpen }: FileTreeProps) {
  const scroller = useRef<HTMLElement>(null);
  const [closed, setClosed] = useState<string[]>([]);
  const shown = rows.filter(({ path }) => !closed.some((folder) => path !== folder && path.startsWith(folder)));
  // oxlint-disable-next-line react/incompatible-library -- only values leave this component, never the virtualizer.
  const list = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 5,
  });
  const currentIndex = shown.findIndex(({ path }) => path === current);
  useEffect(() => {
    if (currentIndex >= 0) list.scrollToIndex(currentIndex);
  }, [list, currentIndex]);

  function renderRow({ path, name, depth, file }: TreeRow<ReviewFile>) {
    const style = { paddingLeft: 8 + depth * 12 };
    if (!file) {
      const isOpen = !closed.includes(path);
      const toggle = () => setClosed(isOpen ? [...closed, path] : closed.filter((other) => other !== path));
      return (
        <button type="button" style={style} title={path} aria-expanded={isOpen} onClick={toggle}>
          {isOpen ? <ChevronDown size={14} /> : <ChevronRight size={14} />}
          <span>{visibleText(name)}</span>
        </button>
      );
    }
    const isViewed = viewed.has(file.version);
    const Icon = isViewed ? Check : icons[file.status];
    return (
      <button
        type="button"
        style={style}
        title={path}
        aria-current={path === current}
        data-viewed={isViewed}
        onClick={() => onOpen(path)}
      >
        <Icon size={14} aria-label={isViewed ? t('Viewed') : statusNames[file.status]?.()} />
        <span>{visibleText(name)}</span>
        <LineCounts {...file} />
      </button>
    );
  }

  return (
    <nav ref={scroller} className={styles.tree} aria-label={t('Changed files')}>
      <ul style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = shown[index] as TreeRow<ReviewFile>;
          return (
            <li
              key={row.path}
              aria-posinset={index + 1}
              aria-setsize={shown.length}
              style={{ top: start, height: rowHeight }}
            >
              {renderRow(row)}
            </li>
          );
        })}
      </ul>
    </nav>
  );
}
