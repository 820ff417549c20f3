import { expect, test } from 'vitest';
import { visibleText } from '../../../renderer/features/inbox/visible-text';

test.each([
  ['echo \u202egnp.exe', 'echo ⟨U+202E⟩gnp.exe'],
  ['git\u200b push', 'git⟨U+200B⟩ push'],
  ['ls\u00a0-l\r', 'ls⟨U+00A0⟩-l⟨U+000D⟩'],
  ['\x1b[2K\u{e0041}\u3164', '⟨U+001B⟩[2K⟨U+E0041⟩⟨U+3164⟩'],
])('spells out what %j hides', (text, shown) => expect(visibleText(text)).toBe(shown));

test('leaves spaces, lines, tabs and other scripts alone', () => {
  const text = 'git commit -m "日本語 é שלום"\n\tgit push';
  expect(visibleText(text)).toBe(text);
});
