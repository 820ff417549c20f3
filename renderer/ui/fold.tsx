import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import styles from './fold.module.css';

interface FoldProps {
  title: ReactNode;
  detail?: ReactNode;
  /** At the end of the line: figures and badges. */
  aside?: ReactNode;
  children: ReactNode;
}

/** A line of a flush card that opens. Its children exist only while it is open. */
export function Fold({ title, detail, aside, children }: FoldProps) {
  const [open, setOpen] = useState(false);
  return (
    <div className={styles.fold}>
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight size={14} />
        <span className={styles.words}>
          <span>{title}</span>
          {detail && <small>{detail}</small>}
        </span>
        {aside}
      </button>
      {open && <div className={styles.body}>{children}</div>}
    </div>
  );
}
