import { phrase } from '@core/phrase';
import { expect, test } from 'vitest';
import { nativeOptions, questionContent } from '../../../electron/desktop/notifications/content';
import { question } from './views';

const contentOf = (changes: Parameters<typeof question>[1]) =>
  questionContent({ card: { runId: 'r', itemId: 'q' }, origin: 'Fix it · shop (main)', item: question('q', changes) });

test('a command stays text: escaped where the body is markup, and with no control characters', () => {
  const content = contentOf({ quote: { text: 'echo <b>&amp;\x1b\n&& ls' } });
  expect(nativeOptions(content, 'linux')).toEqual({
    title: 'Allow a push? – Fix it · shop (main)',
    body: 'echo &lt;b&gt;&amp;amp;\uFFFD &amp;&amp; ls',
    timeoutType: 'never',
    urgency: 'normal',
  });
  expect(nativeOptions(content, 'win32').body).toBe('echo <b>&amp;\uFFFD && ls');
});

test('a long command is cut before its deciding part, not after', () => {
  const text = `${'true && '.repeat(100)}git push`;
  expect(contentOf({ quote: { text, span: { start: 800, end: 808 } } }).body).toBe('… git push');
});

test('a decision offers as many options as a toast can hold, and a reply box for a text answer', () => {
  const choices = ['1', '2', '3', '4', '5'].map((id) => ({ id, label: phrase(id) }));
  const options = [...choices, { id: 'own', label: phrase('Your answer'), text: 'required' as const }];
  expect(nativeOptions(contentOf({ options, blocking: false }), 'win32')).toMatchObject({
    actions: [{ text: '1' }, { text: '2' }, { text: '3' }, { text: '4' }],
    hasReply: true,
    replyPlaceholder: 'Your answer',
    timeoutType: 'default',
  });
});

test('a reply never approves', () => {
  expect(contentOf({ options: [{ id: 'allow', label: phrase('Allow'), text: 'optional' }] }).reply).toBeUndefined();
});

test('on macOS a body fits in 256 bytes, shows that it was cut, and keeps its deciding part', () => {
  const { body = '' } = nativeOptions({ title: 'Sentinel', body: '夜😀'.repeat(150) }, 'darwin');
  expect(Buffer.byteLength(body)).toBeLessThanOrEqual(256);
  expect(body).toMatch(/^(夜😀){20}.*…$/u);

  const text = `echo ${'夜'.repeat(100)} && git push`;
  const item = question('q', { quote: { text, span: { start: text.length - 8, end: text.length } } });
  const waiting = { card: { runId: 'r', itemId: 'q' }, origin: 'shop', item };
  expect(questionContent(waiting, 'darwin').body).toBe('… git push');
  expect(questionContent(waiting, 'linux').body).toBe(text);
});
