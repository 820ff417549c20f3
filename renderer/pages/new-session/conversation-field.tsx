import { type Conversation, t } from '@core/view';
import { MessageSquare, MessageSquarePlus } from 'lucide-react';
import { RadioGroup } from 'radix-ui';
import { formatMoment } from '../../ui/moments';
import { RunPlace } from '../../ui/run-place';
import styles from './new-session.module.css';

const fresh = 'new';

interface ConversationFieldProps {
  conversations: Conversation[];
  value: string | undefined;
  onChange: (id: string | undefined) => void;
}

export function ConversationField({ conversations, value, onChange }: ConversationFieldProps) {
  if (conversations.length === 0) return null;
  return (
    <div className={styles.field}>
      <label id="conversation">{t('Start afresh, or take over from your own terminal')}</label>
      <RadioGroup.Root
        className={styles.conversations}
        aria-labelledby="conversation"
        value={value ?? fresh}
        onValueChange={(id) => onChange(id === fresh ? undefined : id)}
      >
        <RadioGroup.Item value={fresh}>
          <MessageSquarePlus size={14} />
          <strong>{t('A new conversation')}</strong>
        </RadioGroup.Item>
        {conversations.map(({ id, title, branch, updatedAt }) => (
          <RadioGroup.Item key={id} value={id}>
            <MessageSquare size={14} />
            <strong>{title}</strong>
            <RunPlace branch={branch} />
            <time>{formatMoment(updatedAt)}</time>
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
    </div>
  );
}
