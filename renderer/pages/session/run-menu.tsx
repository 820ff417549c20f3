import { t } from '@core/view';
import { ChevronsUpDown, Command, Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { handoffActions } from '../../features/autopilot/actions';
import type { PaletteAction, RunProps } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { formatKeys, paletteKeys } from '../../ui/keys';
import { MenuItems } from '../../ui/menu-items';
import { focusTerminal } from './focus-terminal';
import { runActions } from './run-actions';
import overlay from '../../ui/overlay.module.css';

function Items({ runId }: RunProps) {
  const run = useRun(runId, (view) => view);
  const groups: PaletteAction[][] = [
    run ? handoffActions(run) : [],
    [
      {
        label: t('Commands ({{keys}})', { keys: formatKeys(paletteKeys) }),
        icon: Command,
        run: () => raiseIntent('palette'),
      },
      { label: t('Switch to a run'), icon: ChevronsUpDown, run: () => raiseIntent('switcher') },
    ],
    runActions(runId),
  ];
  return <MenuItems groups={groups} />;
}

export function RunMenu({ runId }: RunProps) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button size="small" variant="ghost" icon={Ellipsis} aria-label={t('Run menu')} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={overlay.menu}
          side="top"
          align="end"
          sideOffset={6}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body) focusTerminal();
          }}
        >
          <Items runId={runId} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
