import { encodingOf, listTooLong, maxListLength, onHost, phrase, Refusal, t } from '@core/view';
import { FileText } from 'lucide-react';
import { useRef, useState } from 'react';
import { FolderField } from '../../pages/new-session/folder-field';
import { call, reasonOf } from '../../state/call';
import { useMirror } from '../../state/mirror';
import { toast } from '../../state/toasts';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/controls';
import { Inline } from '../../ui/layout';
import { HostChoice } from '../hosts/host-choice';
import { allTasks } from './backlog';
import { ChoiceFields, FormDialog, HoldSwitch } from './form';
import { useProjectCommands } from './project-commands';

function lastProject(host?: string): string {
  const { runs, world } = useMirror.getState();
  const recent = host ? Object.values(runs).findLast((run) => run.host === host)?.project : world.recentProjects?.[0];
  return allTasks().findLast((task) => task.host === host)?.project ?? recent ?? '';
}

async function textOf(file: File): Promise<string> {
  if (file.size > maxListLength) throw listTooLong();
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(phrase('That is not text in UTF-8 or UTF-16.'));
  }
}

function FileButton({ onRead }: { onRead: (text: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  function read(picker: HTMLInputElement): void {
    const [file] = picker.files ?? [];
    if (file) textOf(file).then(onRead, (error: unknown) => toast(reasonOf(error), 'danger'));
    picker.value = '';
  }
  return (
    <Inline>
      <input ref={input} type="file" hidden onChange={({ target }) => read(target)} />
      <Button size="small" icon={FileText} onClick={() => input.current?.click()}>
        {t('Read a file…')}
      </Button>
    </Inline>
  );
}

export function AddDialog({ isList }: { isList: boolean }) {
  const [host, setHost] = useState<string>();
  const [folder, setFolder] = useState(lastProject);
  const [text, setText] = useState('');
  const [choices, setChoices] = useState({ model: '', budget: '', after: '' });
  const [isHeld, setHeld] = useState(false);
  const project = folder.trim();
  const commands = useProjectCommands(project, host);

  function chooseHost(name?: string): void {
    setHost(name);
    setFolder(lastProject(name));
  }

  async function add(): Promise<void> {
    // First, since a task may start at once.
    await commands.save();
    const shared = { project, ...choices, hold: isHeld ? ('tonight' as const) : undefined };
    if (isList) {
      const { added, known, finished } = await onHost(call, host)('task.import', { ...shared, list: text });
      const counts = { added: added.length, known, finished };
      toast(t('Added: {{added}}. Already there: {{known}}. Finished: {{finished}}.', counts));
    } else {
      await onHost(call, host)('task.add', { ...shared, text });
    }
  }

  return (
    <FormDialog
      title={isList ? t('Import a list') : t('New task')}
      description={
        isList
          ? t('Each bullet, number or checkbox becomes a task. End one with “(after previous)” to build on the last.')
          : t('It starts from the last commit, in a worktree of its own.')
      }
      verb={isList ? t('Import') : t('Add')}
      isComplete={text.trim() !== '' && project !== '' && commands.isLoaded}
      hasNewText={text.trim() !== ''}
      onSubmit={add}
    >
      <TextArea
        label={isList ? t('List') : t('Task')}
        placeholder={isList ? t('Paste your list here.') : t('What should be done? The first line is its title.')}
        rows={isList ? 6 : 4}
        value={text}
        onChange={setText}
      />
      {isList && <FileButton onRead={(read) => setText([text.trimEnd(), read].filter(Boolean).join('\n\n'))} />}
      <HostChoice value={host} onChange={chooseHost} />
      <FolderField host={host} value={folder} onChange={setFolder} />
      {commands.fields}
      <ChoiceFields value={choices} onChange={setChoices} isList={isList} />
      <HoldSwitch value={isHeld} onChange={setHeld} />
    </FormDialog>
  );
}
