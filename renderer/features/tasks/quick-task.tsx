import { onHost, t } from '@core/view';
import { ListChecks } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { projectLabel } from '../../pages/home/places';
import { call } from '../../state/call';
import { useWorld } from '../../state/mirror';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/controls';
import { EmptyState } from '../../ui/feedback';
import { isEnter } from '../../ui/keys';
import { Inline, Page } from '../../ui/layout';
import { Select } from '../../ui/select';
import { useTasks } from './backlog';
import { HoldSwitch, useSubmit } from './form';
import { openDialog } from './route';

interface Place {
  project: string;
  host?: string;
}

interface QuickTaskProps {
  actions: ReactNode;
  suggested?: Place;
  text: string;
  onChange: (text: string) => void;
  onAdded: () => void;
}

const focus = (field: HTMLTextAreaElement | null): void => field?.focus();
const keyOf = ({ host = '', project }: Place): string => `${host}:${project}`;

/** Quick-add's page for a task. */
export function QuickTask({ actions, suggested, text, onChange, onAdded }: QuickTaskProps) {
  const recent = useWorld('recentProjects') ?? [];
  const all: Place[] = [...(suggested ? [suggested] : []), ...recent.map((project) => ({ project })), ...useTasks()];
  const places = new Map(all.map((place) => [keyOf(place), place]));
  const [first = ''] = places.keys();
  // Held from the start, since the recent projects change their order as tasks begin.
  const [picked, setPicked] = useState(first);
  const key = picked || first;
  const { project = '', host } = places.get(key) ?? {};
  const [isHeld, setHeld] = useState(false);
  const { isReady, submit, banner } = useSubmit(text.trim() !== '', () =>
    onHost(call, host)('task.add', { project, text, hold: isHeld ? 'tonight' : undefined }).then(onAdded),
  );
  function onKeyDown(event: KeyboardEvent): void {
    if (!isEnter(event)) return;
    event.preventDefault();
    submit();
  }

  if (!project) {
    const add = <Button onClick={() => openDialog('add')}>{t('New task')}</Button>;
    return (
      <Page title={t('New task')} actions={actions}>
        <EmptyState icon={ListChecks} title={t('No tasks yet')} action={add}>
          {t('Add the first in Home, where you choose its project.')}
        </EmptyState>
      </Page>
    );
  }
  const projects = [...new Set(all.map((place) => place.project))];
  const options = [...places].map(([value, place]) => ({
    value,
    label: [place.host, projectLabel(place.project, projects)].filter(Boolean).join(' · '),
  }));
  const picker = <Select label={t('Project')} value={key} options={options} onChange={setPicked} />;
  return (
    <Page title={t('New task')} actions={actions} toolbar={picker}>
      {banner}
      <TextArea
        ref={focus}
        label={t('Task')}
        placeholder={t('What should be done? The first line is its title.')}
        value={text}
        onChange={onChange}
        onKeyDown={onKeyDown}
      />
      <Inline spread>
        <HoldSwitch value={isHeld} onChange={setHeld} />
        <Button variant="primary" disabled={!isReady} onClick={submit}>
          {t('Add')}
        </Button>
      </Inline>
    </Page>
  );
}
