import { beforeEach, expect, test } from 'vitest';
import { CardsInView } from '../../../electron/desktop/inbox/cards-in-view';

const a = { runId: 'shop', itemId: 'a' };
const b = { runId: 'blog', itemId: 'b' };
const viewer = (name: 'session' | 'card') => ({ name, isVisible: true, isFocused: false });

let now: number;
let cards: CardsInView;
beforeEach(() => {
  now = 0;
  cards = new CardsInView(() => now);
});

test('the focused window comes first, then the card window, then the only card visible', () => {
  const [first, second, cardWindow] = [viewer('session'), viewer('session'), viewer('card')];
  cards.report(first, a);
  expect(cards.current()).toBe(a);
  cards.report(second, b);
  expect(cards.current()).toBeUndefined();
  cards.report(cardWindow, b);
  expect(cards.current()).toBe(b);
  first.isFocused = true;
  expect(cards.current()).toBe(a);
  first.isVisible = second.isVisible = cardWindow.isVisible = false;
  expect(cards.current()).toBeUndefined();
});

test('one card in two windows is one card', () => {
  cards.report(viewer('session'), a);
  cards.report(viewer('session'), { ...a });
  expect(cards.current()).toEqual(a);
  expect(cards.isSettled).toBe(true);
});

test.each([
  ['directly', [b]],
  ['after a moment with none', [undefined, b]],
])('a card that replaced another %s must settle', (_how, reports) => {
  const window = viewer('card');
  cards.report(window, a);
  expect(cards.isSettled).toBe(true);
  for (const card of reports) cards.report(window, card);
  now = 699;
  expect(cards.isSettled).toBe(false);
  now = 700;
  expect(cards.isSettled).toBe(true);
});

test('a card window that takes over from a card being read must settle', () => {
  cards.report(viewer('session'), a);
  cards.report(viewer('card'), b);
  expect(cards.isSettled).toBe(false);
});
