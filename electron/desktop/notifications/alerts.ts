import { isDeepStrictEqual } from 'node:util';
import type { RunView } from '@core/app/run-view';
import { translate } from '@core/i18n';
import { type Phrase, phrase, verbatim } from '@core/phrase';
import { runTitle } from '@core/run/identity/names';
import { isBlocking } from '@core/run/inbox/feature';
import type { Notice, NoticeKind } from '@core/run/notices/feature';
import { outcomeName } from '@core/run/outcome/selectors';
import { noRunStarts } from '@core/settings/layers';
import type { Host } from '../../host/host';
import { isDiskTrouble } from '../../store/trouble';
import type { Attempt } from '../attempt';
import type { Cards } from '../inbox/cards';
import { cardKey, type Waiting, waitingIn } from '../inbox/waiting';
import type { Windows } from '../windows/windows';
import { questionContent } from './content';
import type { Notifier } from './notifier';

export interface Alert {
  kind: Exclude<NoticeKind, 'info'> | 'needsYou';
  title: string;
  body: string;
  onClick?: () => void;
}

interface Parts {
  host: Host;
  windows: Windows;
  cards: Cards;
  notifier: Notifier;
  attempt: Attempt;
}

const asksTheSame = (a: Waiting, b: Waiting) =>
  a.item === b.item || isDeepStrictEqual({ ...a.item, askedAt: 0, serial: 0 }, { ...b.item, askedAt: 0, serial: 0 });

/** Decides what the user is told about, and what their response does. */
export class Alerts {
  #announced = new Map<string, Waiting>();
  /** The questions that were not announced, since the user was looking at their run. */
  readonly #unannounced = new Set<string>();
  readonly #troubles = new Set<string>();
  #hasExplainedFailure = false;

  constructor(private readonly parts: Parts) {}

  /** It replaces an earlier alert with the same kind and key. */
  notify({ kind, title, body, onClick }: Alert, key = title): void {
    const { host, notifier, attempt } = this.parts;
    if (!host.settings.for()[`notifications.${kind}`]) return;
    const id = `${kind}:${key}`;
    const onFailure = () => this.#showInstead(id, { kind, title, body });
    notifier.show(id, { title, body }, { onClick: onClick && (() => attempt(onClick)), onFailure });
  }

  showNotice({ kind, text }: Notice, run: RunView): void {
    const runId = run.id;
    if (kind === 'info' || this.#isWatched(runId)) return;
    const onClick = () => this.parts.windows.show({ name: 'session', runId });
    const body = translate(text);
    const { outcome, flags } = run.summary;
    const verdict = kind === 'turnDone' && outcome ? `${translate(outcomeName(outcome, flags))} – ` : '';
    // A run's latest handoff or turn makes the one before it old news; each warning stands by itself.
    this.notify(
      { kind, title: verdict + runTitle(run), body, onClick },
      kind === 'warning' ? `${runId}:${body}` : runId,
    );
  }

  /** Announces the questions that are new, and takes down those that have gone. */
  followInbox(runs: readonly RunView[]): void {
    const before = this.#announced;
    this.#announced = new Map(waitingIn(runs).map((waiting) => [cardKey(waiting.card), waiting]));
    for (const key of before.keys()) {
      if (this.#announced.has(key)) continue;
      this.parts.notifier.close(key);
      this.#unannounced.delete(key);
    }
    for (const [key, waiting] of this.#announced) {
      const earlier = before.get(key);
      if (earlier && asksTheSame(earlier, waiting)) continue;
      if (earlier) {
        this.parts.notifier.close(key);
        this.parts.cards.inView.unsettle();
      }
      if (this.#isWatched(waiting.card.runId)) this.#unannounced.add(key);
      else this.#announce(key, waiting);
    }
  }

  /** Tells of trouble that belongs to no run and, once the user has left, of the questions left on their screen. */
  followWorld(): void {
    const { away, problems = [], settings } = this.parts.host.world.state;
    const limit = settings?.unreadable?.[0];
    this.#warnOnce('disk', problems.map(({ text }) => text).find(isDiskTrouble));
    this.#warnOnce('settings', limit && noRunStarts(limit.cause));
    if (!away) return;
    for (const [key, waiting] of this.#announced) if (this.#unannounced.has(key)) this.#announce(key, waiting);
  }

  /** macOS refuses every notification of an unsigned app. What must not be missed goes to the popover, which floats. */
  #showInstead(id: string, { kind, title, body }: Alert): void {
    if (process.platform !== 'darwin') return;
    const { host, windows } = this.parts;
    if (!this.#hasExplainedFailure) {
      this.#hasExplainedFailure = true;
      host.problems.report(
        'notifications',
        phrase('macOS shows no notifications for Sentinel: it is unsigned, or they are off. Warnings appear here.'),
      );
    }
    if (kind !== 'warning' && kind !== 'report') return;
    host.problems.report(id, verbatim(`${title} – ${body}`));
    windows.show({ name: 'dashboard' }, { focus: false });
  }

  #warnOnce(key: string, trouble: Phrase | undefined): void {
    const isNew = !this.#troubles.has(key);
    if (trouble) this.#troubles.add(key);
    else this.#troubles.delete(key);
    if (!trouble || !isNew) return;
    const onClick = () => this.parts.windows.show({ name: 'dashboard' });
    this.notify({ kind: 'warning', title: 'Sentinel', body: translate(trouble), onClick }, key);
  }

  #announce(key: string, waiting: Waiting): void {
    const { host, cards, notifier, attempt } = this.parts;
    const { card, item } = waiting;
    this.#unannounced.delete(key);
    const raiseCard = () => isBlocking(item) && cards.raise(card);
    if (!host.settings.for()['notifications.needsYou']) return void raiseCard();
    notifier.show(key, questionContent(waiting), {
      onClick: () => attempt(() => cards.show(card)),
      onAnswer: (option, text) => attempt(() => host.commands.call('inbox.answer', { ...card, option, text })),
      onFailure: raiseCard,
    });
  }

  /** A window keeps the focus when its user walks away. */
  #isWatched(runId: string): boolean {
    if (this.parts.host.world.state.away) return false;
    return this.parts.windows.find('session', runId)?.isFocused === true;
  }
}
