import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { languages } from '../../../../electron/core/i18n';
import { callsIn, callsInApp } from './source-keys';

const calls = callsInApp();
const keys = new Set(calls.flatMap(({ key }) => key ?? []));
const placeholders = (text: string) => [...new Set(text.match(/\{\{.*?\}\}/g))].toSorted().join();

test('keys are read from calls, not from comments or methods', () => {
  const source = `// t('A comment')
    const title = <b title={t("It's {{n}}", { n: phrase('Nested') })}>{i18n.t('A method')}</b>;
    t(\`Built from \${parts}\`);`;
  expect(callsIn('page.tsx', source)).toEqual([
    { key: "It's {{n}}", place: 'page.tsx:2' },
    { key: 'Nested', place: 'page.tsx:2' },
    { key: null, place: 'page.tsx:3' },
  ]);
});

test('every key is a string literal', () => {
  expect(calls.filter(({ key }) => key === null).map(({ place }) => place)).toEqual([]);
});

describe.each(languages.filter((language) => language !== 'en'))('%s', (language) => {
  const catalogue = JSON.parse(readFileSync(`electron/core/locales/${language}.json`, 'utf8'));
  const translated = Object.keys(catalogue);

  test('lacks no key', () => {
    expect([...keys].filter((key) => !catalogue[key])).toEqual([]);
  });

  test('has no key that the source has dropped', () => {
    expect(translated.filter((key) => !keys.has(key))).toEqual([]);
  });

  test("keeps each key's placeholders", () => {
    expect(translated.filter((key) => placeholders(catalogue[key]) !== placeholders(key))).toEqual([]);
  });

  test('is sorted', () => {
    expect(translated).toEqual(translated.toSorted());
  });
});
