import { t, translate } from '@core/view';
import { Box, Hourglass, TriangleAlert } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { Group, Row } from '../../ui/layout';

function Suggestions({ project, listed }: { project: string; listed: string[] }) {
  const suggested = useAnswer('permit.suggest', { project }) ?? [];
  const allow = (command: string) =>
    send('settings.set', { key: 'permit.commands', value: [...listed, command], project });
  return suggested
    .filter((command) => !listed.includes(command))
    .map((command) => (
      <Row key={command} title={<code>{command}</code>}>
        <Button size="small" onClick={() => allow(command)}>
          {t('Always allow here')}
        </Button>
      </Row>
    ));
}

export function Permit({ runId }: RunProps) {
  const run = useRun(runId, ({ project, permit }) => ({
    project,
    lack: permit.lack,
    isTakenUp: Boolean(permit.terms),
  }));
  const settings = useRunSettings(runId);
  if (!run || !settings['permit.enabled']) return null;
  return (
    <Group title={t("The night's permit")} flush>
      {run.lack ? (
        <>
          <Row icon={TriangleAlert} title={t('Only listed commands run unasked')} detail={translate(run.lack)} />
          <Suggestions project={run.project} listed={settings['permit.commands']} />
        </>
      ) : run.isTakenUp ? (
        <Row
          icon={Box}
          title={t('Commands run unasked, in a sandbox')}
          detail={t('They write only to the project, temp and package caches.')}
        />
      ) : (
        <Row icon={Hourglass} title={t('It begins once the agent can safely be restarted')} />
      )}
    </Group>
  );
}
