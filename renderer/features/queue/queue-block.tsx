import { type Mission, obstacle, t, translate } from '@core/view';
import { CirclePause } from 'lucide-react';
import { useState } from 'react';
import { create } from 'zustand';
import type { RunProps } from '../../shell/slots';
import { call } from '../../state/call';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Group, Muted, Row } from '../../ui/layout';
import { Composer, type Draft, emptyDraft } from './composer';
import { MissionRow } from './mission-row';
import styles from './queue.module.css';

/** Outside the component, so that closing the panel loses no typing. A window shows one run. */
const useDraft = create<Draft>(() => emptyDraft);

function Editor({ runId, mission, onClose }: RunProps & { mission: Mission; onClose: () => void }) {
  const [draft, setDraft] = useState<Draft>({ text: mission.text, when: mission.when });
  const save = () => call('queue.edit', { runId, itemId: mission.id, ...draft }).then(onClose);
  return (
    <div className={styles.padded}>
      <Composer draft={draft} onChange={setDraft} onSubmit={save} verb={t('Save')} focused>
        <Button onClick={onClose}>{t('Cancel')}</Button>
      </Composer>
    </div>
  );
}

export function QueueBlock({ runId }: RunProps) {
  const draft = useDraft();
  const [edited, setEdited] = useState<Mission>();
  const queue = useRun(runId, (run) => {
    const reason = run.queue.items.length > 0 && obstacle(run.queue, run, () => false);
    return { ...run.queue, sending: run.outbox.sending?.message.id, reason: reason && translate(reason) };
  });
  if (!queue) return null;
  const { items, sending, reason, stopped } = queue;
  // An item that goes out while it is being edited keeps its editor, and so what was typed.
  const shown = edited && !items.some(({ id }) => id === edited.id) ? [...items, edited] : items;
  const add = () => call('queue.add', { runId, ...draft }).then(() => useDraft.setState({ text: '' }));
  return (
    <Group title={t('Queue')} flush>
      {reason && <Row icon={CirclePause} tone={stopped && 'warning'} title={<Muted>{reason}</Muted>} />}
      {shown.map((mission, index) =>
        mission.id === edited?.id ? (
          <Editor key={mission.id} runId={runId} mission={mission} onClose={() => setEdited(undefined)} />
        ) : (
          <MissionRow
            key={mission.id}
            runId={runId}
            mission={mission}
            index={index}
            isLast={index === items.length - 1}
            onItsWay={mission.id === sending}
            onEdit={() => setEdited(mission)}
          />
        ),
      )}
      <div className={styles.padded}>
        <Composer draft={draft} onChange={(next) => useDraft.setState(next)} onSubmit={add} verb={t('Add')} />
      </div>
    </Group>
  );
}
