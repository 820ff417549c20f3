import type { LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import styles from './overlay.module.css';

/** The content of a dropdown menu, with a line between its groups. */
export function MenuItems({ groups }: { groups: { label: string; icon: LucideIcon; run(): void }[][] }) {
  return groups
    .filter((actions) => actions.length > 0)
    .flatMap((actions, index) => [
      <DropdownMenu.Separator key={index} className={styles.separator} />,
      ...actions.map((action) => (
        <DropdownMenu.Item key={action.label} className={styles.item} onSelect={() => action.run()}>
          <action.icon size={14} />
          {action.label}
        </DropdownMenu.Item>
      )),
    ]);
}
