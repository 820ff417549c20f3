import { day, formatDuration, type MarkKind, type RunReport, type SpanKind, t, translate } from '@core/view';
import {
  AlarmClock,
  ArrowRightLeft,
  Flag,
  LifeBuoy,
  ListPlus,
  type LucideIcon,
  MessageCircleQuestion,
  ShieldX,
  Unplug,
} from 'lucide-react';
import { Fragment } from 'react';
import { Group } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import type { Tone } from '../../ui/tone';
import { Tooltip } from '../../ui/tooltip';
import { placeOf, titleOf } from './title';
import styles from './timeline.module.css';

const spanLooks: Record<SpanKind, { tone: Tone; name: () => string }> = {
  working: { tone: 'info', name: () => t('Working') },
  you: { tone: 'warning', name: () => t('Waiting for you') },
  limit: { tone: 'danger', name: () => t('Limit or outage') },
  budget: { tone: 'warning', name: () => t('Over budget') },
  watcher: { tone: 'neutral', name: () => t('Waiting for a wake-up') },
};

const markLooks: Record<MarkKind, { tone: Tone; icon: LucideIcon; name: () => string }> = {
  milestone: { tone: 'accent', icon: Flag, name: () => t('Milestone') },
  handoff: { tone: 'accent', icon: ArrowRightLeft, name: () => t('Handoff') },
  mission: { tone: 'neutral', icon: ListPlus, name: () => t('Message') },
  decision: { tone: 'warning', icon: MessageCircleQuestion, name: () => t('Decision') },
  refusal: { tone: 'danger', icon: ShieldX, name: () => t('Denied') },
  rescue: { tone: 'warning', icon: LifeBuoy, name: () => t('Rescue') },
  wake: { tone: 'neutral', icon: AlarmClock, name: () => t('Wake-up') },
  crash: { tone: 'danger', icon: Unplug, name: () => t('Crash') },
};

/** Marks share this many places along a lane, so that none hides another; the tooltip of a place lists them all. */
const places = 32;
const maxInTooltip = 8;

function Lane({ run, share }: { run: RunReport; share: (at: number) => number }) {
  const byPlace = Map.groupBy(run.marks, ({ at }) => Math.min(places - 1, Math.floor(share(at) * places)));
  return (
    <div className={styles.lane}>
      <div className={styles.marks} style={{ gridTemplateColumns: `repeat(${places}, minmax(0, 1fr))` }}>
        {[...byPlace].map(([place, marks]) => {
          const kind = (Object.keys(markLooks) as MarkKind[]).find((wanted) =>
            marks.some((mark) => mark.kind === wanted),
          );
          const { icon: Icon, tone } = markLooks[kind ?? 'mission'];
          const lines = marks
            .slice(0, maxInTooltip)
            .map((mark) => `${formatTime(mark.at)} · ${markLooks[mark.kind].name()} · ${translate(mark.text)}`);
          return (
            <Tooltip key={place} text={<span className={styles.lines}>{lines.join('\n')}</span>}>
              <button type="button" aria-label={lines.join('. ')} data-tone={tone} style={{ gridColumn: place + 1 }}>
                <Icon size={13} />
              </button>
            </Tooltip>
          );
        })}
      </div>
      <div className={styles.track}>
        {run.spans.map(({ kind, from, to }) => (
          <span
            key={from}
            className={styles.span}
            data-kind={kind}
            data-tone={spanLooks[kind].tone}
            title={`${formatTime(from)} · ${spanLooks[kind].name()} · ${formatDuration(to - from)}`}
            style={{ left: `${share(from) * 100}%`, width: `${(share(to) - share(from)) * 100}%` }}
          />
        ))}
      </div>
    </div>
  );
}

/** All runs on one clock, from the first thing that happened to the last. */
export function Timeline({ runs }: { runs: RunReport[] }) {
  const [spans, marks] = [runs.flatMap((run) => run.spans), runs.flatMap((run) => run.marks)];
  const times = [...spans.flatMap(({ from, to }) => [from, to]), ...marks.map(({ at }) => at)].toSorted(
    (a, b) => a - b,
  );
  const [start, end] = [times[0], times.at(-1)];
  if (start === undefined || end === undefined) return null;
  const length = Math.max(1, end - start);
  const ticks = new Set(
    [0, 1, 2, 3, 4].map((quarter) => formatTime(start + (length * quarter) / 4, length > day ? 'short' : undefined)),
  );
  return (
    <Group title={t('Timeline')}>
      <div className={styles.lanes}>
        {runs.map((run) => (
          <Fragment key={run.id}>
            <span className={styles.name} title={titleOf(run)}>
              {run.name}
              <small>{placeOf(run)}</small>
            </span>
            <Lane run={run} share={(at) => (at - start) / length} />
          </Fragment>
        ))}
        <div className={styles.axis}>
          {[...ticks].map((tick) => (
            <span key={tick}>{tick}</span>
          ))}
        </div>
      </div>
      <ul className={styles.legend}>
        {[...new Set(spans.map(({ kind }) => kind))].map((kind) => (
          <li key={kind}>
            <span className={styles.span} data-kind={kind} data-tone={spanLooks[kind].tone} />
            {spanLooks[kind].name()}
          </li>
        ))}
        {[...new Set(marks.map(({ kind }) => markLooks[kind]))].map(({ icon: Icon, tone, name }) => (
          <li key={name()}>
            <Icon size={12} data-tone={tone} />
            {name()}
          </li>
        ))}
      </ul>
    </Group>
  );
}
