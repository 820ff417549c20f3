import { t } from '@core/view';
import { type KeyboardEvent, useState } from 'react';
import { Button } from '../../ui/button';
import { formatKeys, isMac } from '../../ui/keys';

const modifierKeys = ['Control', 'Alt', 'AltGraph', 'Shift', 'Meta'];

function acceleratorOf(event: KeyboardEvent): string {
  const held = [
    event.ctrlKey && 'Control',
    event.altKey && 'Alt',
    event.shiftKey && 'Shift',
    event.metaKey && (isMac ? 'Command' : 'Super'),
  ];
  // Option and Shift change the character that a key gives, so anything but a Latin letter goes by its position.
  const byPosition = /^(?:Key|Digit|Arrow|(?=Space))(\w+)$/.exec(event.code)?.[1];
  const key = /^[a-z]$/i.test(event.key) ? event.key : (byPosition ?? event.key);
  return [...held.filter(Boolean), key].join('+');
}

export function HotkeyRecorder({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}) {
  const [recording, setRecording] = useState(false);

  function record(event: KeyboardEvent) {
    const accelerator = acceleratorOf(event);
    if (!recording || modifierKeys.includes(event.key) || /^(Shift\+)?Tab$/.test(accelerator)) return;
    event.preventDefault();
    setRecording(false);
    if (accelerator !== 'Escape') onChange(['Backspace', 'Delete'].includes(accelerator) ? 'off' : accelerator);
  }

  const keys = value === 'off' ? t('Off') : formatKeys(value);
  const text = recording ? t('Press keys, or Delete') : keys;
  return (
    <Button
      variant={recording ? 'primary' : 'default'}
      aria-label={`${label}: ${text}`}
      style={{ minWidth: 112 }}
      onClick={() => setRecording(!recording)}
      onBlur={() => setRecording(false)}
      onKeyDown={record}
    >
      {text}
    </Button>
  );
}
