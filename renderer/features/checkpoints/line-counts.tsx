import styles from './checkpoints.module.css';

export function LineCounts({ added = 0, removed = 0 }: { added?: number; removed?: number }) {
  return (
    <span className={styles.counts} data-figure>
      {added > 0 && <span data-tone="success">+{added}</span>}
      {removed > 0 && <span data-tone="danger">−{removed}</span>}
    </span>
  );
}
