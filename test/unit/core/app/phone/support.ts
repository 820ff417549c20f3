import { advance, conclude } from '@core/app/phone/delivery';
import { emptyLedger } from '@core/app/phone/ledger';
import type { Matter } from '@core/app/phone/matters';
import { takeTap } from '@core/app/phone/taps';
import type { Letter } from '@core/app/phone/types';
import { verbatim } from '@core/phrase';

export const option = (id, extra = {}) => ({ id, label: verbatim(id), ...extra });

export const approval = (key, command = `git push origin ${key}`, extra = {}) => ({
  key,
  runId: 'run1',
  asking: key,
  origin: 'Fix the cart · shop',
  kind: 'approval',
  title: verbatim(`Push ${key}.`),
  quote: { text: command },
  options: [option('allow'), option('allow-always'), option('deny')],
  holdsRunUp: false,
  ...extra,
});

/** The core between a pretend inbox and a pretend server, on a clock that the test moves. */
export class Rig {
  now = new Date(2030, 0, 7, 20).getTime();
  away = true;
  server = 'https://ntfy.example';
  settings = { 'phone.quietHours': null, 'phone.titlesOnly': false };
  matters: Matter[] = [];
  ledger = emptyLedger;
  /** `mute` acts on a request and loses the answer; in `crash` the app dies before the answer is in. */
  weather: 'fine' | 'down' | 'busy' | 'refusing' | 'mute' | 'crash' = 'fine';
  requests = [];
  /** All that the server took, in order. */
  letters: (Letter & { kind: string })[] = [];
  /** What the phone shows, by id. */
  shown = new Map<string, Letter>();
  answers = [];
  takesAnswers = true;
  #serial = 0;

  get situation() {
    const { now, away, server, settings, matters } = this;
    return { now, away, server, settings, matters, newToken: () => `token${++this.#serial}` };
  }

  get titles() {
    return [...this.shown.values()].map(({ title }) => title);
  }

  ask(...keys) {
    this.matters = [...this.matters, ...keys.map((key) => approval(key))];
  }

  close(key) {
    this.matters = this.matters.filter((matter) => matter.key !== key);
  }

  tap(token) {
    this.ledger = takeTap(this.ledger, { id: `tap${++this.#serial}`, token }, this.situation, (answer) => {
      if (!this.takesAnswers) return false;
      this.answers.push(answer);
      this.close(answer.asking);
      return true;
    });
  }

  tokenOf(title, label) {
    const letter = this.letters.findLast((sent) => sent.title.includes(title));
    return letter.buttons.find((button) => button.label === label).token;
  }

  /** The core is only woken when it asked to be. */
  wait(ms) {
    const until = this.now + ms;
    for (;;) {
      const { ledger, request, wakeAt = Infinity } = advance(this.ledger, this.situation);
      this.ledger = ledger;
      if (request) this.#serve(request);
      else if (wakeAt <= this.now) throw new Error('It asks to be woken at once, and so would spin');
      else if (wakeAt <= until) this.now = wakeAt;
      else break;
    }
    this.now = until;
  }

  #serve(request) {
    this.requests.push({ ...request, at: this.now });
    const acts = ['fine', 'mute', 'crash'].includes(this.weather);
    if (acts && request.type === 'withdraw') this.shown.delete(request.id);
    if (acts && request.type === 'publish') {
      this.letters.push({ ...request.letter, kind: request.kind });
      this.shown.set(request.id, request.letter);
    }
    if (this.weather === 'crash') {
      this.weather = 'fine';
      this.ledger = JSON.parse(JSON.stringify(this.ledger));
      return;
    }
    const isOnServer = this.letters.some(({ id, kind }) => id === request.id && kind === request.kind);
    const kind = { down: 'unreachable', mute: 'unreachable', busy: 'busy', refusing: 'refused' }[this.weather];
    const result = kind ? { failure: { kind, cause: verbatim(this.weather) } } : { isOnServer };
    this.ledger = conclude(this.ledger, request, result, this.now);
  }
}
