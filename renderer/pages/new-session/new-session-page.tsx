import { onHost, t } from '@core/view';
import { type KeyboardEvent, useEffect, useState, useTransition } from 'react';
import { HostChoice } from '../../features/hosts/host-choice';
import { call, reasonOf, send } from '../../state/call';
import { useIntent } from '../../state/intents';
import { useWorld } from '../../state/mirror';
import { useAnswer } from '../../state/use-answer';
import { Button } from '../../ui/button';
import { Switch, TextArea, TextField } from '../../ui/controls';
import { Banner } from '../../ui/feedback';
import { Kbd } from '../../ui/figures';
import { formatKeys, isEnter, useEscape } from '../../ui/keys';
import { Card, Muted, Page, Row } from '../../ui/layout';
import { Select } from '../../ui/select';
import { type Mode, modeChoices, modelChoices } from './choices';
import { ConversationField } from './conversation-field';
import { FolderField } from './folder-field';
import styles from './new-session.module.css';

const close = () => send('window.close', {});

export function NewSessionPage() {
  const [folder, setFolder] = useState(useWorld('recentProjects')?.[0] ?? '');
  const [prompt, setPrompt] = useState('');
  const [model, setModel] = useState('default');
  const [modelId, setModelId] = useState('');
  const [mode, setMode] = useState<Mode>('default');
  const [worktree, setWorktree] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const [starting, whileStarting] = useTransition();
  const [picked, setPicked] = useState<string>();
  const [host, setHost] = useState<string>();
  const found = useAnswer('conversation.list', { folder: folder.trim() }) ?? [];
  const conversations = host ? [] : found;
  const conversation = conversations.find(({ id }) => id === picked)?.id;
  const canStart = folder.trim() !== '' && !starting;

  useIntent(setFolder);
  useEscape(() => prompt === '' && close());
  useEffect(() => {
    const folderInput = document.querySelector<HTMLInputElement>('#folder');
    (folderInput?.value ? document.querySelector<HTMLElement>('#prompt') : folderInput)?.focus();
  }, []);

  async function open() {
    try {
      await onHost(call, host)('run.open', {
        folder: folder.trim(),
        prompt: prompt.trim() || undefined,
        model: model === 'default' ? undefined : (model === 'other' ? modelId.trim() : model) || undefined,
        permissionMode: mode === 'default' ? undefined : mode,
        worktree: worktree && !conversation,
        conversation,
      });
      close();
    } catch (error) {
      setRefusal(reasonOf(error));
    }
  }

  const start = () => canStart && whileStarting(open);
  const startOnKeys = (event: KeyboardEvent) =>
    isEnter(event) && (event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) && start();

  const footer = (
    <>
      <span className={styles.hint}>
        <Muted>
          <Kbd>{formatKeys('CommandOrControl+Enter')}</Kbd> {t('to start')}
        </Muted>
      </span>
      <Button onClick={close}>{t('Cancel')}</Button>
      <Button variant="primary" disabled={!canStart} onClick={start}>
        {conversation ? t('Take over') : t('Start')}
      </Button>
    </>
  );
  return (
    <div className={styles.form} role="presentation" onKeyDown={startOnKeys}>
      <Page title={t('New run')} footer={footer}>
        {refusal && <Banner tone="danger">{refusal}</Banner>}
        <HostChoice value={host} onChange={setHost} />
        <FolderField host={host} value={folder} onChange={setFolder} />
        <ConversationField conversations={conversations} value={conversation} onChange={setPicked} />
        <div className={styles.prompt}>
          <label htmlFor="prompt">{t('First prompt')}</label>
          <TextArea
            id="prompt"
            rows={3}
            label={t('First prompt')}
            placeholder={
              conversation
                ? t('What should Claude do next? It goes on in a copy, so your own terminal is left as it is.')
                : t('What should Claude work on? You can also type it in the terminal.')
            }
            value={prompt}
            onChange={setPrompt}
          />
        </div>
        <Card flush>
          <Row title={t('Model')}>
            {model === 'other' && (
              <div>
                <TextField label={t('Model id')} placeholder={t('Model id')} value={modelId} onChange={setModelId} />
              </div>
            )}
            <Select label={t('Model')} value={model} options={modelChoices()} onChange={setModel} />
          </Row>
          <Row title={t('Permission mode')} detail={modeChoices().find(({ value }) => value === mode)?.help}>
            <Select label={t('Permission mode')} value={mode} options={modeChoices()} onChange={setMode} />
          </Row>
          <Row title={t('Git worktree')} detail={t('Work on a separate checkout of this repository.')}>
            <Switch
              label={t('Git worktree')}
              value={worktree && !conversation}
              disabled={Boolean(conversation)}
              onChange={setWorktree}
            />
          </Row>
        </Card>
      </Page>
    </div>
  );
}
