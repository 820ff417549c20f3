import { type RunView, t } from '@core/view';
import { CircleStop, FolderOpen, Hand, House, Play } from 'lucide-react';
import type { PaletteAction } from '../../shell/slots';
import { send } from '../../state/call';
import { raiseIntent } from '../../state/intents';
import { useMirror } from '../../state/mirror';
import { goTo, runRoute } from '../../state/route';

export const hasEnded = ({ summary }: RunView): boolean =>
  summary.state === 'exited' || summary.state === 'interrupted';

export function runActions(runId: string): PaletteAction[] {
  const run = useMirror.getState().runs[runId];
  const toCards = { label: t('Answer what is waiting'), icon: Hand, run: () => raiseIntent('cards') };
  return [
    ...(run?.summary.waiting ? [toCards] : []),
    { label: t('Show in Home'), icon: House, run: () => goTo(runRoute(runId)) },
    { label: t('Show the folder'), icon: FolderOpen, run: () => send('folder.reveal', { runId }) },
    !run || hasEnded(run)
      ? { label: t('Resume'), icon: Play, run: () => send('run.reopen', { runId }) }
      : { label: t('End run'), icon: CircleStop, run: () => raiseIntent('end-run') },
  ];
}
