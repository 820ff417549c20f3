import { t, type TaskView } from '@core/view';
import { useState } from 'react';
import { call } from '../../state/call';
import { useRun } from '../../state/mirror';
import { TextArea } from '../../ui/controls';
import { Muted } from '../../ui/layout';
import { ChoiceFields, FormDialog } from './form';

export function EditDialog({ task }: { task: TaskView }) {
  const { id, model = '', budgetUsd = '', after = '' } = task;
  const [text, setText] = useState(task.text);
  const [choices, setChoices] = useState({ model, budget: String(budgetUsd), after });
  const hasBegun = task.runId !== undefined;
  // An unchanged predecessor is left out, as it may have been discarded since.
  const save = () =>
    call('task.edit', { id, text, ...choices, after: choices.after === after ? undefined : choices.after });
  return (
    <FormDialog
      title={t('Edit {{id}}', { id })}
      description={
        hasBegun
          ? t('It has begun, so only its budget can change. To ask for something else, send it back.')
          : t('It starts from the last commit, in a worktree of its own.')
      }
      verb={t('Save')}
      isComplete={text.trim() !== ''}
      hasNewText={text !== task.text}
      onSubmit={save}
    >
      <TextArea label={t('Task')} rows={4} readOnly={hasBegun} value={text} onChange={setText} />
      <ChoiceFields value={choices} onChange={setChoices} hasBegun={hasBegun} />
    </FormDialog>
  );
}

export function ReplyDialog({ task: { id, title, runId } }: { task: TaskView }) {
  const comments = useRun(runId, ({ review }) => review.comments.length) ?? 0;
  const [text, setText] = useState('');
  const hasText = text.trim() !== '';
  async function sendBack(): Promise<void> {
    if (hasText) await call('task.reply', { id, text });
    if (runId && comments > 0) await call('review.send', { runId });
  }
  return (
    <FormDialog
      title={t('Send {{id}} back', { id })}
      description={title}
      verb={t('Send back')}
      isComplete={hasText || comments > 0}
      hasNewText={hasText}
      onSubmit={sendBack}
    >
      <TextArea
        label={t('Comment')}
        placeholder={t('What should the agent change?')}
        rows={4}
        value={text}
        onChange={setText}
      />
      {comments > 0 && <Muted>{t('Comments from the review that go with it: {{n}}', { n: comments })}</Muted>}
    </FormDialog>
  );
}
