import { type Ruling, t, translate } from '@core/view';
import { Check, Hand, ShieldX } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { RunProps } from '../../shell/slots';
import { call, reasonOf } from '../../state/call';
import { useRun } from '../../state/mirror';
import { useRunSettings } from '../../state/settings';
import { toast } from '../../state/toasts';
import { TextArea } from '../../ui/controls';
import { Badge } from '../../ui/figures';
import { CodeBlock, Group, Inline, Muted } from '../../ui/layout';
import { visibleText } from '../inbox/visible-text';

interface Trial {
  command: string;
  ruling: Ruling;
}

function Result({ command, ruling }: Trial) {
  if (ruling.kind === 'permit') {
    return (
      <Inline>
        <Badge icon={Check}>{t('Runs unasked')}</Badge>
        {ruling.outside ? t('Outside the sandbox, as you allowed.') : t('Inside the sandbox.')}
      </Inline>
    );
  }
  if (ruling.kind !== 'object') {
    return (
      <Inline>
        <Badge icon={Check}>{t('Passes')}</Badge>
        {t("Left to the agent's own permissions.")}
      </Inline>
    );
  }
  const { verdict, reason, span } = ruling.judgement;
  const part = span && command.slice(span.start, span.end);
  return (
    <>
      <Inline>
        <Badge tone={verdict === 'ask' ? 'warning' : 'danger'} icon={verdict === 'ask' ? Hand : ShieldX}>
          {verdict === 'ask' ? t('Asks you') : t('Denied')}
        </Badge>
        {translate(reason)}
      </Inline>
      {part && part !== command.trim() && <CodeBlock>{visibleText(part)}</CodeBlock>}
    </>
  );
}

export function TryCommand({ runId }: RunProps) {
  const [command, setCommand] = useState('');
  const [trial, setTrial] = useState<Trial>();
  const settings = useRunSettings(runId);
  const grants = useRun(runId, ({ guard }) => guard.grants);
  useEffect(() => {
    call('guard.try', { runId, command }).then(
      (ruling) => setTrial({ command, ruling }),
      (error: unknown) => toast(reasonOf(error), 'danger'),
    );
  }, [runId, command, settings, grants]);
  return (
    <Group title={t('Try a command')}>
      <TextArea
        mono
        rows={1}
        label={t('Command to try')}
        placeholder="git push --force"
        value={command}
        onChange={setCommand}
      />
      {trial?.command.trim() ? (
        <Result {...trial} />
      ) : (
        <Muted>{t('See what the guard would do. Nothing is run.')}</Muted>
      )}
    </Group>
  );
}
