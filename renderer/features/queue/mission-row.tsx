import { excerpt, type Mission, t } from '@core/view';
import { ArrowDown, ArrowUp, Pencil, SendHorizontal, Trash2 } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { IconButton } from '../../ui/button';
import { Muted } from '../../ui/layout';
import { timingNames } from './composer';
import styles from './queue.module.css';

interface MissionRowProps extends RunProps {
  mission: Mission;
  index: number;
  isLast: boolean;
  onItsWay: boolean;
  onEdit: () => void;
}

export function MissionRow({ runId, mission, index, isLast, onItsWay, onEdit }: MissionRowProps) {
  const item = { runId, itemId: mission.id };
  const actions = [
    {
      label: t('Move up'),
      icon: ArrowUp,
      disabled: index === 0,
      onClick: () => send('queue.move', { ...item, to: index - 1 }),
    },
    {
      label: t('Move down'),
      icon: ArrowDown,
      disabled: isLast,
      onClick: () => send('queue.move', { ...item, to: index + 1 }),
    },
    { label: t('Edit'), icon: Pencil, onClick: onEdit },
    { label: t('Send now'), icon: SendHorizontal, onClick: () => send('queue.sendNow', item) },
    // The second half of a double click would land on the next item.
    {
      label: t('Delete'),
      icon: Trash2,
      onClick: ({ detail }: { detail: number }) => detail < 2 && send('queue.remove', item),
    },
  ];
  return (
    <article className={styles.mission} aria-label={excerpt(mission.text, 60)}>
      <span className={styles.position}>{index + 1}</span>
      <p>{excerpt(mission.text, 200)}</p>
      <div className={styles.actions}>
        <Muted>{onItsWay ? t('On its way') : timingNames[mission.rushed ? 'next' : mission.when]()}</Muted>
        {!onItsWay && actions.map((action) => <IconButton key={action.label} size="small" {...action} />)}
      </div>
    </article>
  );
}
