import { phrase, verbatim } from '@core/phrase';
import { defaults } from '@core/settings/schema';
import { expect, test } from 'vitest';
import { Alerts } from '../../../electron/desktop/notifications/alerts';
import { nativeOptions } from '../../../electron/desktop/notifications/content';
import { causeOf } from '../../../electron/store/trouble';
import { question, runView } from './views';

function focusedOnRun(state) {
  const shown = [];
  const alerts = new Alerts({
    host: { world: { state }, settings: { for: () => defaults } },
    windows: { find: () => ({ isFocused: true }) },
    notifier: { show: (_key, content) => shown.push(nativeOptions(content, 'darwin')), close() {} },
  });
  return { alerts, shown };
}

const asking = (text) => [runView('shop', { items: [{ ...question('q'), quote: { text } }] })];

test.each([
  [false, 0],
  [true, 2],
])('with away %s, a focused run makes %s notifications', (away, count) => {
  const { alerts, shown } = focusedOnRun({ away });
  alerts.showNotice({ kind: 'warning', text: verbatim('401') }, runView('shop'));
  alerts.followInbox(asking('git push'));
  expect(shown).toHaveLength(count);
});

test('a question that was left on screen is announced once its user has gone', () => {
  const state = { away: false };
  const { alerts, shown } = focusedOnRun(state);
  alerts.followInbox(asking('git push'));
  state.away = true;
  alerts.followWorld();
  alerts.followWorld();
  expect(shown.map(({ body }) => body)).toEqual(['git push']);
});

test('a masked command cannot be allowed from its notification', () => {
  const { alerts, shown } = focusedOnRun({ away: true });
  alerts.followInbox(asking('git push https://me:s3cret@host/\u202erepo'));
  expect(shown).toMatchObject([
    { body: 'git push https://me:[hidden]@host/⟨U+202E⟩repo', actions: [{ text: 'Deny' }] },
  ]);
});

test('a full disk is told of once, however many saves fail', () => {
  const state = { problems: [{ id: 'hotkey', text: verbatim('Taken') }] };
  const { alerts, shown } = focusedOnRun(state);
  for (const id of ['save-a', 'save-b']) {
    alerts.followWorld();
    state.problems.push({ id, text: phrase('Unsaved: {{cause}}', { cause: causeOf({ code: 'ENOSPC' }) }) });
    alerts.followWorld();
  }
  expect(shown.map(({ body }) => body)).toEqual(['Unsaved: the disk is full']);
});
