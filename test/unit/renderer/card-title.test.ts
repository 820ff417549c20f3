import { expect, test } from 'vitest';
import { cardTitle } from '../../../renderer/features/inbox/card-title';
import { question } from '../desktop/views';

const titleOf = (text, span?) => cardTitle(question('q', { quote: { text, span } }));

test('an approval is titled by its command, and anything else by its question', () => {
  expect(titleOf('git push')).toEqual({ text: 'git push', isCommand: true, isWhole: true });
  expect(cardTitle(question('q', { kind: 'decision' })).text).toBe('Allow a push?');
  expect(cardTitle(question('q', { quote: undefined })).text).toBe('Allow a push?');
});

test('a title never passes for the whole of a command that it is not', () => {
  expect(titleOf('npm test\ngit push\nls', { start: 9, end: 17 })).toMatchObject({
    text: '… git push …',
    isWhole: false,
  });
  expect(titleOf(`echo ${'a'.repeat(200)}`)).toMatchObject({
    text: expect.stringMatching(/^echo a+…$/),
    isWhole: false,
  });
  expect(titleOf('git push \u202E').text).toBe('git push ⟨U+202E⟩');
});
