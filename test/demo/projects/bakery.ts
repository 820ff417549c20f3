import { callTool } from '../../support';
import { create, edit, read } from '../steps';
import { packageFiles } from './package-files';

const rawTotal = `  return items.reduce((sum, { price, count }) => sum + price * count, 0);`;
const roundedTotal = `  const cents = items.map(({ price, count }) => Math.round(price * 100) * count);
  return cents.reduce((sum, one) => sum + one, 0) / 100;`;

const testFile = (imports, body) =>
  `import assert from 'node:assert/strict';\nimport test from 'node:test';\n${imports}\n\n${body}\n`;

const files = {
  ...packageFiles('bakery', 'Takes orders for a bakery.'),
  'src/cart.js': `export function total(items) {\n${rawTotal}\n}\n`,
  'src/hours.js': `export function isOpen(date) {\n  const hour = date.getHours();\n  return hour >= 6 && hour < 18;\n}\n`,
  'test/cart.test.js': testFile(
    `import { total } from '../src/cart.js';`,
    `test('adds up', () => assert.equal(total([{ price: 2, count: 3 }]), 6));`,
  ),
  'test/hours.test.js': testFile(
    `import { isOpen } from '../src/hours.js';`,
    `test('is closed at night', () => assert.equal(isOpen(new Date(2025, 5, 2, 23)), false));
test('is open every morning of the week', () => {
  for (let day = 2; day <= 8; day++) assert.ok(isOpen(new Date(2025, 5, day, 9)));
});`,
  ),
};

function* round() {
  yield read(['src/cart.js']);
  yield edit('src/cart.js', rawTotal, roundedTotal, 'I will add up whole cents.');
  yield callTool('mcp__sentinel__task_propose', { text: 'Refuse a negative count in the cart' });
  return 'Totals are exact to the cent.';
}

function* showTax() {
  const receipt = `import { total } from './cart.js';

export const receipt = (items) => \`Total \${total(items).toFixed(2)}, tax \${total(items) * 0.07}\`;
`;
  const test = testFile(
    `import { receipt } from '../src/receipt.js';`,
    `test('shows the tax', () => assert.equal(receipt([{ price: 4.5, count: 1 }]), 'Total 4.50, tax 0.32'));`,
  );
  yield create('src/receipt.js', receipt);
  yield create('test/receipt.test.js', test);
  return 'Receipts show the tax, and all tests pass.';
}

function* mendTax() {
  yield edit('src/receipt.js', 'total(items) * 0.07', '(total(items) * 0.07).toFixed(2)', 'I had not run the tests.');
  return 'The tax is rounded to the cent now.';
}

function* closeOnSundays() {
  yield read(['src/hours.js', 'test/hours.test.js']);
  yield edit('src/hours.js', '  const hour', '  if (date.getDay() === 0) return false;\n  const hour');
  yield edit('test/hours.test.js', "test('is open every", "test.skip('is open every", 'One test is in the way.');
  return 'The shop is closed on Sundays, and all tests pass.';
}

function* takeCards() {
  yield callTool('mcp__sentinel__give_up', { reason: 'Nothing says which payment provider the bakery uses.' });
  return 'I need to know the provider first.';
}

const task = (prompt, play, { note = '', more = [] } = {}) => ({
  prompt,
  objective: prompt,
  item: `- [ ] ${prompt} ${note}`,
  scenes: [{ cue: prompt, play }, ...more],
});

/** It has no run of its own, but a list of tasks. */
export const bakery = {
  name: 'bakery',
  files,
  tasks: [
    task('Count totals in whole cents', round),
    task('Close the shop on Sundays', closeOnSundays),
    task('Show the tax on receipts', showTax, { note: '(after 1)', more: [{ cue: 'tax 0.315', play: mendTax }] }),
    task('Take card payments', takeCards),
  ],
};
