import { tell } from '@core/app/phone/delivery';
import { isQuiet, troubleOf } from '@core/app/phone/pace';
import { publicServer } from '@core/app/phone/types';
import { day, hour, minute, second } from '@core/format';
import { english } from '@core/phrase';
import { parseSetting } from '@core/settings/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Rig } from './support';

function asked(...keys) {
  const rig = new Rig();
  rig.ask(...keys);
  rig.wait(5 * second);
  return rig;
}

const trouble = (rig) => troubleOf(rig.ledger.pace, undefined, rig.server, rig.now);

test('nothing is sent while the user is here, and what still waits is sent once they leave', () => {
  const rig = new Rig();
  rig.away = false;
  rig.ask('a', 'b');
  rig.wait(hour);
  expect(rig.requests).toEqual([]);
  rig.close('a');
  rig.away = true;
  rig.wait(hour);
  expect(rig.letters.map(({ title }) => title)).toEqual(['Push b.']);
});

test('a tap answers once and is acknowledged in place; a repeated, late or forged one changes nothing', () => {
  const rig = asked('a', 'b');
  rig.tap(rig.tokenOf('Push a', 'Allow'));
  rig.close('b');
  const { ledger } = rig;
  for (const token of [rig.tokenOf('Push a', 'Allow'), rig.tokenOf('Push a', 'deny'), rig.tokenOf('Push b', 'Allow')])
    rig.tap(token);
  for (const token of ['', 'allow', rig.letters[1].id]) rig.tap(token);
  expect(rig.ledger).toBe(ledger);
  rig.wait(second);
  expect(rig.answers).toEqual([{ runId: 'run1', asking: 'a', option: 'allow' }]);
  expect([...rig.shown.values()]).toMatchObject([{ title: 'Answered: Allow', buttons: [], rings: false }]);
  expect(rig.ledger.messages).toEqual([]);
});

test('an answer that the run cannot take says so, and its button stays good', () => {
  const rig = asked('a');
  rig.takesAnswers = false;
  rig.tap(rig.tokenOf('Push a', 'deny'));
  rig.wait(second);
  expect(rig.titles).toEqual(['Push a.', 'Your answer could not be saved. Try again.']);
  rig.takesAnswers = true;
  rig.tap(rig.tokenOf('Push a', 'deny'));
  expect(rig.answers).toHaveLength(1);
});

test('a burst rings once, and its digest hands out the rest, even in quiet hours', () => {
  const rig = asked(...'a b c d e f g h'.split(' '));
  expect(rig.titles).toEqual(['Push a.', 'Push b.', 'Push c.', 'More that needs you: 5']);
  expect(rig.letters.map(({ rings }) => rings)).toEqual([true, false, false, false]);
  rig.settings['phone.quietHours'] = { from: '20:00', to: '07:00' };
  rig.tap(rig.tokenOf('More', 'Show the next'));
  rig.wait(5 * second);
  expect(rig.titles.slice(3)).toEqual(['Push d.', 'Push e.', 'Push f.', 'More that needs you: 2']);
  for (const key of 'gh') rig.close(key);
  rig.wait(second);
  expect(rig.titles.at(-1)).toBe('Push f.');
});

test('quiet hours hold questions and news until they end', () => {
  const rig = new Rig();
  rig.settings['phone.quietHours'] = { from: '19:00', to: '07:00' };
  rig.ask('a');
  rig.ledger = tell(rig.ledger, 'news', { title: 'Morning', body: 'Done' });
  rig.wait(11 * hour - 1);
  expect(rig.requests).toEqual([]);
  rig.wait(2 * minute);
  expect(rig.titles).toEqual(['Morning', 'Push a.']);
});

test('quiet hours are read as people type them', () => {
  for (const typed of ['23:00-07:00', ' 23 – 7 ', '11pm to 7 AM', '２３：００〜７：００'])
    expect(parseSetting('phone.quietHours', typed), typed).toEqual({ from: '23:00', to: '07:00' });
  for (const typed of ['23:00', '11-7am', '7-7', '25-3', '1-2-3', ''])
    expect(() => parseSetting('phone.quietHours', typed), typed).toThrow('two times of day');
  const quietAt = (hours) => isQuiet({ from: '12:00', to: '14:00' }, new Date(2030, 0, 7, hours).getTime());
  expect([11, 12, 13, 14].map(quietAt)).toEqual([false, true, true, false]);
});

test('an outage is trouble once it lasts, and what piled up in it comes as one burst', () => {
  const rig = new Rig();
  rig.weather = 'down';
  rig.ask('first');
  rig.wait(30 * second);
  expect(trouble(rig)).toBeUndefined();
  for (let n = 0; n < 20; n++) {
    rig.ask(`q${n}`);
    rig.wait(10 * minute);
  }
  expect(english(trouble(rig))).toContain('https://ntfy.example: down');
  rig.weather = 'fine';
  rig.wait(2 * minute);
  expect(rig.titles).toEqual(['Push first.', 'Push q0.', 'Push q1.', 'Push q2.', 'More that needs you: 17']);
  expect(trouble(rig)).toBeUndefined();
});

test('a clock that is set back holds nothing up', () => {
  const rig = asked('a', 'b', 'c');
  rig.weather = 'busy';
  rig.close('a');
  rig.wait(second);
  rig.now -= day;
  rig.weather = 'fine';
  rig.ask('d');
  rig.wait(5 * second);
  expect(rig.titles).toEqual(['Push b.', 'Push c.', 'Push d.']);
});

test("the public server's daily allowance is kept, and running out of it is told", () => {
  const rig = new Rig();
  rig.server = publicServer;
  for (let n = 0; n < 150; n++) {
    rig.ask(`q${n}`);
    rig.wait(minute);
    rig.close(`q${n}`);
  }
  rig.ask('last');
  rig.wait(hour);
  expect(rig.requests).toHaveLength(160);
  expect(english(trouble(rig))).toContain("the day's messages are used up");
  rig.wait(day);
  expect(rig.titles).toEqual(['Push last.']);
});

const steps = fc.array(
  fc.oneof(
    fc.record({ ask: fc.integer({ min: 1, max: 6 }) }),
    fc.record({ close: fc.nat() }),
    fc.record({ tap: fc.nat() }),
    fc.record({ away: fc.boolean() }),
    fc.record({ weather: fc.constantFrom('fine', 'down', 'busy', 'refusing', 'mute', 'crash') }),
    fc.record({ wait: fc.constantFrom(second, 3 * second, minute, 20 * minute) }),
    fc.record({ sleep: fc.constantFrom(minute, 9 * hour) }),
  ),
  { maxLength: 60, size: 'max' },
);

test('through outages, 429s, sleep and restarts no question is lost or doubled, and the rates are kept', () => {
  const holds = fc.property(steps, (story) => {
    const rig = new Rig();
    let serial = 0;
    for (const step of story) {
      const buttons = rig.letters.flatMap(({ title, buttons: own }) => own.map((button) => ({ title, ...button })));
      if (step.ask) rig.ask(...Array.from({ length: step.ask }, () => `q${serial++}`));
      if ('close' in step) rig.close(rig.matters[step.close % rig.matters.length]?.key);
      if ('tap' in step && buttons.length > 0) {
        const { title, label, token } = buttons[step.tap % buttons.length];
        const open = rig.matters.filter(({ key }) => title === `Push ${key}.`);
        const before = rig.answers.length;
        rig.tap(token);
        expect(rig.answers.slice(before)).toEqual(
          open.map(({ key }) => ({ runId: 'run1', asking: key, option: label.toLowerCase() })),
        );
      }
      rig.away = step.away ?? rig.away;
      rig.weather = step.weather ?? rig.weather;
      rig.now += step.sleep ?? 0;
      rig.wait(step.wait ?? 0);
    }

    rig.weather = 'fine';
    rig.away = true;
    rig.wait(hour);
    for (let digest; (digest = [...rig.shown.values()].find(({ title }) => title.startsWith('More')));) {
      rig.tap(digest.buttons[0].token);
      rig.wait(hour);
    }

    const questions = rig.titles.filter((title) => title.startsWith('Push'));
    expect(questions.toSorted()).toEqual(rig.matters.map(({ key }) => `Push ${key}.`).toSorted());
    expect(rig.titles.length - questions.length).toBe(rig.answers.length);
    const sent = rig.letters.map(({ kind, id, title }) => (kind === 'question' ? title : `${kind} ${id}`));
    expect(new Set(sent).size).toBe(sent.length);
    // The server's own bucket: 60 requests, and one more every 5 seconds.
    let [credit, last] = [60, 0];
    for (const { at } of rig.requests) {
      [credit, last] = [Math.min(60, credit + (at - last) / (5 * second)) - 1, at];
      expect(credit).toBeGreaterThan(20);
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 200 });
});
