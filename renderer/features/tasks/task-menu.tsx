import { t, type TaskView } from '@core/view';
import { Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Button } from '../../ui/button';
import { MenuItems } from '../../ui/menu-items';
import { moreActions } from './actions';
import overlay from '../../ui/overlay.module.css';

const Items = ({ task }: { task: TaskView }) => <MenuItems groups={moreActions(task)} />;

export function TaskMenu({ task }: { task: TaskView }) {
  const hasItems = task.runId !== undefined || task.stage !== 'discarded';
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild disabled={!hasItems}>
        <Button size="small" variant="ghost" icon={Ellipsis} aria-label={t('More for {{id}}', { id: task.id })} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={overlay.menu} align="end" sideOffset={4} collisionPadding={8}>
          <Items task={task} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
