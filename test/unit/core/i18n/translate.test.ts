import { afterEach, describe, expect, test } from 'vitest';
import { languages, pickLanguage, setLanguage, t, translate } from '../../../../electron/core/i18n';
import { phrase, verbatim } from '../../../../electron/core/phrase';

afterEach(() => setLanguage('en'));

test.each([
  [['ja-JP', 'en-US'], 'ja'],
  [['en-GB', 'ja'], 'en'],
  [['fr-FR', 'ja'], 'ja'],
  [['ja_JP.UTF-8'], 'ja'],
  [['zh-Hans-CN'], 'zh-CN'],
  [['zh-TW'], 'zh-CN'],
  [['jam-JM'], 'en'],
  [['de-DE'], 'en'],
  [[], 'en'],
])('a system that prefers %j gets %s', (locales, language) => {
  expect(pickLanguage(locales)).toBe(language);
});

test.each([
  ['en', 'Allow pushes for this run'],
  ['ja', 'このランではプッシュを許可'],
  ['zh-CN', '在此任务中允许推送'],
])('a phrase inside a phrase is translated too, in %s', async (language, expected) => {
  await setLanguage(language);
  expect(translate(phrase('Allow {{what}} for this run', { what: phrase('pushes') }))).toBe(expected);
});

test('a phrase stored by another version is shown in English', async () => {
  await setLanguage('ja');
  expect(translate(phrase('Gone: {{n}} items. Sorry.', { n: 2 }))).toBe('Gone: 2 items. Sorry.');
});

describe.each(languages)('in %s', (language) => {
  test.each([
    '{{x}}',
    '{{first}}',
    '{{second}}',
    '{{text}}',
    '$t(Settings)',
    '<b>"A" & B</b>',
    "$& $1 $' $$",
    'Settings',
    '',
  ])('the value %j stays text', async (value) => {
    await setLanguage(language);
    expect(translate(verbatim(value))).toBe(value);
    expect(t('{{first}} {{second}}', { first: value, second: 'end', x: 'leak' })).toBe(`${value} end`);
    expect(t('{{first}} {{second}}', { first: 'start', second: verbatim(value) })).toBe(`start ${value}`);
  });
});
