import { type ClientCheck, t, unknown } from '@core/view';
import { RefreshCw, Unplug } from 'lucide-react';
import { useTransition } from 'react';
import { call, reasonOf } from '../../state/call';
import { toast } from '../../state/toasts';
import { Button } from '../../ui/button';
import { CodeBlock, Group, Inline } from '../../ui/layout';
import { SettingsGroup } from '../settings/settings-group';
import styles from './dashboard.module.css';

async function checkAgain(): Promise<void> {
  try {
    const { verdict } = await call('client.check', {});
    if (verdict === 'ok') toast(t('Claude Code is ready.'));
    else toast(verdict === 'missing' ? t('It is still not there.') : t('It is still too old.'), 'danger');
  } catch (error) {
    toast(reasonOf(error), 'danger');
  }
}

export function ClientProblem({
  client: { verdict, version = unknown, minimum, path = 'claude' },
}: {
  client: ClientCheck;
}) {
  const [checking, startChecking] = useTransition();
  const missing = verdict === 'missing';
  return (
    <>
      <div className={styles.hero}>
        <Unplug size={24} />
        <h2>{missing ? t('Claude Code was not found') : t('Claude Code is too old')}</h2>
        <p>
          {missing
            ? t('Sentinel runs your own Claude Code, with your own account.')
            : t('{{path}} is version {{version}}. Sentinel needs {{minimum}} or later.', { path, version, minimum })}
        </p>
      </div>
      <Group title={missing ? t('Install it in a terminal') : t('Update it in a terminal')}>
        <CodeBlock>{missing ? 'npm install -g @anthropic-ai/claude-code' : 'claude update'}</CodeBlock>
        <Inline>
          <Button icon={RefreshCw} disabled={checking} onClick={() => startChecking(checkAgain)}>
            {t('Check again')}
          </Button>
        </Inline>
      </Group>
      <SettingsGroup title={t('Or say where it is')} keys={['paths.claude']} />
    </>
  );
}
