import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Mirror } from '../../../electron/terminal/mirror';

function mirrorOf(output, answers = []) {
  const mirror = new Mirror({ cols: 20, rows: 6 }, (answer) => answers.push(answer));
  mirror.write(output);
  return mirror;
}

describe('the mirror', () => {
  it('tells a dim placeholder from a draft', () => {
    const { lines, solidLines, cursor } = mirrorOf('> 日本\x1b[2mTry this\x1b[0m').screen();
    expect([lines[0], solidLines[0], cursor]).toEqual(['> 日本Try this', '> 日本', { x: 14, y: 0 }]);
  });

  it.each(['?1049h', '?1003h', '?1006h', '?2004h', '?1004h', '?25l', '5 q', '2;4r'])('replays the mode %s', (mode) => {
    expect(mirrorOf(`\x1b[${mode}`).replay()).toContain(`\x1b[${mode}`);
    expect(mirrorOf(`\x1b[${mode}\x1bc`).replay()).not.toContain(`\x1b[${mode}`);
  });

  it.each([
    ['a visit to the alternate screen', '\x1b[?1049h\x1b[?1049l'],
    ['margins that are refused', '\x1b[5;3r'],
  ])('keeps the margins through %s', (_name, output) => {
    expect(mirrorOf(`\x1b[2;4r${output}`).replay()).toContain('\x1b[2;4r');
  });

  it('reports a change of theme only to a program that asked', () => {
    const answers = [];
    const mirror = mirrorOf('', answers);
    mirror.setTheme('light');
    mirror.write('\x1b[?2031h');
    for (const theme of ['light', 'dark', 'light']) mirror.setTheme(theme);
    mirror.write(mirror.modeReset());
    mirror.setTheme('dark');
    expect(answers).toEqual(['\x1b[?997;1n', '\x1b[?997;2n']);
  });

  it('answers each query once, with the colours of the theme, and never with the clipboard', () => {
    const answers = [];
    const mirror = mirrorOf('\x1b[c\x1b]11;?\x07\x1b]52;c;?\x07', answers);
    mirror.setTheme('light');
    mirror.write('\x1b]11;?\x07');
    expect(answers).toEqual(['\x1b[?1;2c', '\x1b]11;rgb:0e0e/0f0f/1313\x1b\\', '\x1b]11;rgb:fcfc/fcfc/fdfd\x1b\\']);
  });

  it('ends a flood in the state that parsing all of it gives', () => {
    const lines = (count) => Array.from({ length: count }, (_, n) => `line ${n} of some length\r\n`).join('');
    const sequences = ['1m', '0m', '31m', '44m', '39m', 'H', '3;5r', 'r'].map((end) => `\x1b[${end}`);
    const piece = fc.constantFrom(lines(3), lines(700), lines(1_500), 'unended', ...sequences);
    const property = fc.property(
      fc.array(piece, { maxLength: 8 }),
      fc.integer({ min: 50, max: 4_096 }),
      (pieces, size) => {
        const output = `\x1b[H${pieces.join('')}`;
        const chunked = mirrorOf('');
        for (let at = 0; at < output.length; at += size) chunked.write(output.slice(at, at + size));
        expect(chunked.replay()).toBe(mirrorOf(output).replay());
      },
    );
    fc.assert(property, { seed: 7, numRuns: 40 });
  });

  it('brings a viewer that joins at any character to the same screen', () => {
    const sequences = ['2m', '0m', '38;2;1;2;3m', '3;4H', 'H', 'K', '2J', '?25l', '2;5r'].map((end) => `\x1b[${end}`);
    const piece = fc.constantFrom('word ', '日本', '\r\n', '\x1b]0;title\x07', ...sequences);
    const property = fc.property(fc.boolean(), fc.array(piece, { maxLength: 25 }), fc.nat(), (full, pieces, at) => {
      const output = (full ? '\x1b[?1049h' : '') + pieces.join('');
      const cut = at % (output.length + 1);
      const mirror = mirrorOf(output.slice(0, cut));
      const viewer = mirrorOf(mirror.replay());
      mirror.write(output.slice(cut), ({ text }) => viewer.write(text));
      expect(viewer.screen()).toEqual(mirrorOf(output).screen());
    });
    fc.assert(property, { seed: 7, numRuns: 300 });
  });
});
