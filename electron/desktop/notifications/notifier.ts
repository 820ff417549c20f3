import { Notification } from 'electron';
import { iconFile } from '../paths';
import { type Content, nativeOptions } from './content';

interface Reactions {
  onClick?: () => void;
  onAnswer?: (option: string, text?: string) => void;
  /** Notifications are unsupported here, or this one could not be shown. */
  onFailure?: () => void;
}

/** Past this many, the oldest is taken down: a night's worth would bury the ones that matter. */
const maxShown = 50;

/** Native notifications, one for each key. They are held here because a collected one no longer reports clicks. */
export class Notifier {
  readonly #shown = new Map<string, Notification>();

  show(key: string, content: Content, { onClick, onAnswer, onFailure }: Reactions): void {
    this.close(key);
    if (!Notification.isSupported()) return onFailure?.();
    // macOS shows the app's icon anyway, and would add this one beside it.
    const icon = process.platform === 'darwin' ? undefined : iconFile('app-small');
    const notification = new Notification({ ...nativeOptions(content, process.platform), icon });
    notification.on('click', () => onClick?.());
    notification.on('failed', () => onFailure?.());
    notification.on('action', ({ actionIndex }) => {
      const button = content.buttons?.[actionIndex];
      if (button) onAnswer?.(button.id);
    });
    notification.on('reply', ({ reply }) => content.reply && onAnswer?.(content.reply.id, reply));
    this.#shown.set(key, notification);
    const [oldest = key] = this.#shown.keys();
    if (this.#shown.size > maxShown) this.close(oldest);
    notification.show();
  }

  close(key: string): void {
    this.#shown.get(key)?.removeAllListeners().close();
    this.#shown.delete(key);
  }

  closeAll(): void {
    for (const key of this.#shown.keys()) this.close(key);
  }
}
