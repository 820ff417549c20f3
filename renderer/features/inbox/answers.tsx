import { type InboxItem, type InboxOption, reveal, t, translate } from '@core/view';
import { type KeyboardEvent, useState } from 'react';
import { send } from '../../state/call';
import { useSettings } from '../../state/settings';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/controls';
import { Kbd } from '../../ui/figures';
import { formatKeys, isEnter } from '../../ui/keys';
import styles from './inbox.module.css';

function Answer({ option, onAnswer }: { option: InboxOption; onAnswer: (text?: string) => void }) {
  const [text, setText] = useState('');
  const label = reveal(translate(option.label));
  const isReady = option.text !== 'required' || text.trim() !== '';
  const answer = () => isReady && onAnswer(text || undefined);
  // The second half of a double click would land on the next card.
  const button = (
    <Button variant={option.tone} disabled={!isReady} onClick={({ detail }) => detail < 2 && answer()}>
      {label}
    </Button>
  );
  if (!option.text) return button;

  function onKeyDown(event: KeyboardEvent) {
    if (!isEnter(event)) return;
    event.preventDefault();
    if (text.trim()) answer();
  }

  const placeholder = option.text === 'required' ? t('Your answer') : t('Message for the agent (optional)');
  return (
    <div className={styles.written}>
      <TextArea
        rows={1}
        label={placeholder}
        placeholder={placeholder}
        value={text}
        onChange={setText}
        onKeyDown={onKeyDown}
      />
      {button}
    </div>
  );
}

export function Answers({ runId, item }: { runId: string; item: InboxItem }) {
  const settings = useSettings();
  const hotkeys = new Map([
    ['allow', settings['hotkeys.allow']],
    ['deny', settings['hotkeys.deny']],
  ]);
  const hints = item.options.flatMap(({ id, label }) => {
    const keys = hotkeys.get(id);
    return keys
      ? [
          <span key={id}>
            <Kbd>{formatKeys(keys)}</Kbd> {translate(label)}
          </span>,
        ]
      : [];
  });
  if (item.options.length === 0) return null;
  return (
    <div className={styles.answers}>
      {item.options.map((option) => (
        <Answer
          key={option.id}
          option={option}
          onAnswer={(text) => send('inbox.answer', { runId, itemId: item.id, option: option.id, text })}
        />
      ))}
      {hints.length > 0 && <p className={styles.hints}>{hints}</p>}
    </div>
  );
}
