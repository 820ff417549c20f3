import { choicesOf, questionNote } from '@core/app/phone/words';
import { profileKeys } from '@core/app/profiles/profiles';
import { verbatim } from '@core/phrase';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { approval, option } from './support';

const buttons = (matter, titlesOnly = false) => choicesOf(matter, titlesOnly).map(({ label }) => label);

const decision = (question, options, extra = {}) =>
  approval('d', '', {
    kind: 'decision',
    title: verbatim(question),
    quote: undefined,
    options: [...options, option('dismiss'), option('text', { text: 'required' })],
    ...extra,
  });

test('an approval shows its command first and whole, with Allow and Deny and nothing that lasts', () => {
  const matter = approval('a', 'cd app &&\n  git push', { detail: verbatim('It runs outside the sandbox.') });
  expect(buttons(matter)).toEqual(['Allow', 'deny']);
  expect(questionNote(matter, false).body).toBe(
    'cd app &&\n  git push\n\nIt runs outside the sandbox.\n\nFix the cart · shop',
  );
});

test.each([
  ['holds a secret', 'deploy --password hunter2x'],
  ['was masked earlier', 'deploy --password [hidden]'],
  ['was cut earlier', 'deploy everything to…'],
  ['is long', `git push # ${'and so on '.repeat(60)}`],
  ['goes on below the fold', `git push${'\n'.repeat(20)}git push --force`],
  ['hides a character', 'git push \u202Eniam'],
  ['overwrites its line', 'git push --force\rgit status'],
])('a command that %s gets no Allow', (_name, command) => {
  const matter = approval('a', command);
  expect(buttons(matter)).toEqual(['deny']);
  expect(questionNote(matter, false).body).toContain('only at the computer');
  expect(questionNote(matter, false).body).not.toMatch(/hunter2x|\u202E|\r/);
});

test('titles only sends no command, detail or option, and allows nothing', () => {
  const [push, choice] = [approval('a'), decision('Which?', [option('Red')], { detail: verbatim('Private') })];
  expect(questionNote(push, true)).toEqual({ title: 'Push a.', body: 'Fix the cart · shop' });
  expect(questionNote(choice, true)).toEqual({ title: 'Which?', body: 'Fix the cart · shop' });
  expect([buttons(push, true), buttons(choice, true)]).toEqual([['deny'], []]);
});

test('no profile turns titles only off', () => {
  expect(profileKeys()).not.toContain('phone.titlesOnly');
});

test('a decision lists all its options, and the recommended one is among its three buttons', () => {
  const matter = decision('Which?', [...['A', 'B', 'C'].map((id) => option(id)), option('D', { tone: 'primary' })]);
  expect(buttons(matter)).toEqual(['1. A', '2. B', '4. D']);
  expect(questionNote(matter, false).body).toContain('1. A\n2. B\n3. C\n4. D\n\nThe options without a button');
});

test("an agent's words are masked everywhere, and are never an encoded header", () => {
  const words = '=?utf-8?q?=22?= token=abc123xyz';
  const matter = decision(words, [option(words)], { detail: verbatim(words), origin: words });
  const { title, body } = questionNote(matter, false);
  expect([title, body, ...buttons(matter)].join(' ')).not.toContain('abc1');
  expect([title, ...buttons(matter)].join(' ')).not.toContain('=?');
});

test('any words fit in a message, and Allow comes only with the whole command', () => {
  const unit = fc.constantFrom('a', ' ', '夜', '🦉', '"', '\n', '\u200B', '\uD800');
  const words = fc
    .tuple(fc.string({ unit, minLength: 1, maxLength: 6 }), fc.constantFrom(1, 80, 900))
    .map(([text, times]) => text.repeat(times));
  const holds = fc.property(words, words, words, (title, text, more) => {
    const push = approval('a', text, { title: verbatim(title), detail: verbatim(more) });
    for (const matter of [push, decision(title, [option(text), option(more), option(title)])])
      expect(Buffer.byteLength(JSON.stringify([questionNote(matter, false), buttons(matter)]))).toBeLessThan(2900);
    expect(!buttons(push).includes('Allow') || questionNote(push, false).body.startsWith(text)).toBe(true);
  });
  fc.assert(holds, { seed: 1, numRuns: 100 });
});
