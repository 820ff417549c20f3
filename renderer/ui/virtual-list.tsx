import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import styles from './virtual-list.module.css';

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  rowHeight: number;
  children: (item: Item) => ReactNode;
}

/** Only the rows in view exist. It is as high as its parent allows. */
export function VirtualList<Item extends { id: string }>({
  label,
  items,
  rowHeight,
  children,
}: VirtualListProps<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const firstId = useRef(items[0]?.id);
  // Rows that arrive at the top must not move what is being read further down.
  useLayoutEffect(() => {
    if (scroller.current?.scrollTop) {
      const arrived = items.findIndex(({ id }) => id === firstId.current);
      if (arrived > 0) scroller.current.scrollTop += arrived * rowHeight;
    }
    firstId.current = items[0]?.id;
  }, [items, rowHeight]);
  // oxlint-disable-next-line react/incompatible-library -- only values leave this component, never the virtualizer.
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 10,
  });
  return (
    <div ref={scroller} className={styles.scroller}>
      <ul aria-label={label} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            <li
              key={item.id}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              style={{ top: start, height: rowHeight }}
            >
              {children(item)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
