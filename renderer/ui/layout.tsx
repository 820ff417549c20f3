import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { Tone } from './tone';
import styles from './layout.module.css';

interface Parent {
  children?: ReactNode;
}

interface PageProps extends Parent {
  title: ReactNode;
  actions?: ReactNode;
  /** A second line of the header, for tabs or filters. */
  toolbar?: ReactNode;
  footer?: ReactNode;
  /** Keeps the body to a centred column in a large window. */
  column?: 'narrow' | 'wide';
}

/** A window, or a section of Home: a fixed header and footer around a body that scrolls. */
export function Page({ title, actions, toolbar, footer, column, children }: PageProps) {
  return (
    <div className={styles.page}>
      <header>
        <h1>{title}</h1>
        {actions}
      </header>
      {toolbar && <div className={styles.toolbar}>{toolbar}</div>}
      <main data-column={column}>{children}</main>
      {footer && <footer>{footer}</footer>}
    </div>
  );
}

/** What matters most, and beside it the machinery, which goes below in a narrow window. */
export function Columns({ aside, children }: Parent & { aside: ReactNode }) {
  return (
    <div className={styles.columns}>
      <div>{children}</div>
      <div>{aside}</div>
    </div>
  );
}

/** `flush` drops the padding, for `Row`s. */
export function Card({ flush, children }: Parent & { flush?: boolean }) {
  return <div className={flush ? styles.rows : styles.card}>{children}</div>;
}

/** A titled card: the unit that panels and pages are made of. */
export function Group({ title, actions, ...card }: Parent & { title: string; actions?: ReactNode; flush?: boolean }) {
  const id = useId();
  return (
    <section className={styles.group} aria-labelledby={id}>
      <div className={styles.heading}>
        <h2 id={id}>{title}</h2>
        {actions}
      </div>
      <Card {...card} />
    </section>
  );
}

interface RowProps extends Parent {
  icon?: LucideIcon;
  tone?: Tone;
  title: ReactNode;
  detail?: ReactNode;
  /** Makes the title and detail a button. */
  onClick?: () => void;
}

/** A line of a flush card. Its children go at the end: figures, badges, buttons. */
export function Row({ icon: Icon, tone = 'neutral', title, detail, onClick, children }: RowProps) {
  const Body = onClick ? 'button' : 'div';
  return (
    <div className={styles.row}>
      {Icon && <Icon size={15} data-tone={tone} />}
      <Body className={styles.rowBody} onClick={onClick}>
        <span>{title}</span>
        {detail && <small>{detail}</small>}
      </Body>
      {children}
    </div>
  );
}

export function Stack({ gap = 8, children }: Parent & { gap?: number }) {
  return (
    <div className={styles.stack} style={{ gap }}>
      {children}
    </div>
  );
}

/** Side by side, wrapping. `spread` pushes the last child to the far end. */
export function Inline({ gap = 8, spread, children }: Parent & { gap?: number; spread?: boolean }) {
  return (
    <div className={styles.inline} style={{ gap }} data-spread={spread}>
      {children}
    </div>
  );
}

export const Muted = ({ children }: Parent) => <span className={styles.muted}>{children}</span>;

/** Commands, notes and diffs: monospaced, wrapped, and scrolling past a screenful. */
export function CodeBlock({ children }: Parent) {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- what scrolls must be reachable by keyboard
    <pre className={styles.code} tabIndex={0}>
      {children}
    </pre>
  );
}
