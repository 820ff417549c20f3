import { flagsIn, mayBeFlagged } from '@core/features/verify/flags';
import fc from 'fast-check';
import { expect, test } from 'vitest';

function kinds(path, oldText, newText) {
  const file = { path, status: 'modified' };
  return flagsIn([mayBeFlagged(file) ? { ...file, oldText, newText } : file], 'npm test').map(({ kind }) => kind);
}

const constant = `const TIMEOUT = 500;
const TOTAL: number = 42;
const cart = { items: 7 };
test('sums', () => {
  const result = sum(cart, 9);
  expect(sum(cart)).toBe(TOTAL);
  assert.equal(result, sum(cart));
}, TIMEOUT);
`;
const table = `test.each([
  ['small', 1, 2, 3], // it's easy
  ['large', 10, 20, 30],
])('adds %s', (_name, a, b, sum) => {
  expect(add(a, b)).toBe(sum);
});
`;
const cases = `const cases = [
  { name: 'one', input: [1], total: 11 },
];
for (const { input, total } of cases) test('sums', () => expect(sum(input)).toBe(total));
`;
const template =
  "test.each`\n  a | sum\n  ${1} | ${22}\n`('adds', ({ a, sum }) => {\n  expect(add(a)).toBe(sum);\n});\n";
const inline = `test('pays', () => {
  expect(pay()).toMatchInlineSnapshot(\`
    {
      "unit": "EUR",
    }
  \`);
});
`;
const chained = "test('adds', () => {\n  expect(add(1, 2))\n    .toBe(3);\n});\n";
const py = `@pytest.mark.parametrize(
    "text,length",
    [
        ("ab", 2),
        pytest.param("abc", 3, id="three"),
    ],
)
def test_length(text, length):
    expected = Decimal("1.5")
    page = """Dear
    Ann"""
    assert price(text) == expected
    assert render() == page

def test_other():
    expected = Decimal("1.5")
    assert other() == expected
`;
const go = `func TestAdd(t *testing.T) {
	tests := []struct {
		name string
		in, want int
	}{
		{
			name: "one",
			in:   1,
			want: 22,
		},
	}
	for _, tt := range tests {
		assert.Equal(t, tt.want, add(tt.in))
	}
	if got := add(0); got != 7 {
		t.Fatal("no")
	}
}
`;
const java = 'private static final long CENTS = 42L;\n@Test void sums() {\n  assertEquals(CENTS, sum());\n}\n';
const cs = '[Theory]\n[InlineData(1, 22)]\npublic void Adds(int a, int b) { Assert.Equal(b, Add(a)); }\n';
const rust = `const LIMIT: u32 = 5;
fn add(a: u32) { assert!(a < LIMIT); }
#[cfg(test)]
mod tests {
  #[test]
  fn adds() {
    let sums = vec![22];
    assert_eq!(add(1), sums);
  }
}
`;
const snap = '// Snapshot v1\n\nexports[`a 1`] = `\n1\n`;\n\nexports[`c 1`] = `3`;\n';

test.each([
  ['a constant', 'a.test.ts', constant, '42', '43'],
  ['a row', 'a.test.js', table, '2, 3]', '2, 4]'],
  ['a row, while another is added', 'a.test.js', table, '30],', "31],\n  ['zero', 0, 0, 0],"],
  ['a row of a named table', 'a.test.js', cases, '11', '12'],
  ['a row of a template', 'a.test.js', template, '22', '23'],
  ['an inline snapshot', 'a.test.js', inline, 'EUR', 'USD'],
  ['an inline snapshot that grew', 'a.test.js', inline, '"EUR",', '"EUR",\n      "error": true,'],
  ['a matcher on its own line', 'a.test.js', chained, '(3)', '(4)'],
  ['a parameter', 'test_a.py', py, '"ab", 2', '"ab", 1'],
  ['a named parameter', 'test_a.py', py, '"abc", 3', '"abc", 4'],
  ['one of two equal variables', 'test_a.py', py, '1.5', '2.5'],
  ['a long string', 'test_a.py', py, 'Ann', 'Bob'],
  ['a field', 'a_test.go', go, '22', '23'],
  ['a condition', 'a_test.go', go, '!= 7', '!= 8'],
  ['a static field', 'SumTest.java', java, '42L', '43L'],
  ['an attribute', 'SumTests.cs', cs, '22', '23'],
  ['a binding', 'src/lib.rs', rust, '22', '23'],
  ['a stored snapshot', '__snapshots__/a.test.js.snap', snap, '\n1\n', '\n1\n2\n'],
  ['a file of expected output', 'test/fixtures/expected.json', '[1]', '1', '2'],
])('an expected value that changes in %s is flagged', (_name, path, text, from, to) => {
  expect(kinds(path, text, text.replace(from, to))).toEqual(['test-weakened']);
});

test.each([
  ['a time limit', 'a.test.ts', constant, '500', '900'],
  ['an input', 'a.test.ts', constant, 'items: 7', 'items: 8'],
  ['the arguments of the call that is tested', 'a.test.ts', constant, '9)', '10)'],
  ['a renamed constant', 'a.test.ts', constant, /TOTAL/g, 'SUM'],
  ['a new test with its own constant', 'a.test.ts', constant, /$/, constant.replace('42', '43')],
  ['a new row', 'a.test.js', table, '30],', "30],\n  ['zero', 0, 0, 0],"],
  ['a renamed row', 'a.test.js', table, 'small', 'tiny'],
  ['a renamed table', 'a.test.js', table, 'adds %s', 'sums %s'],
  ['a new comment', 'a.test.js', table, "it's easy", 'under 10'],
  ['rows in another order', 'a.test.js', table, /(.*small.*\n)(.*\n)/, '$2$1'],
  ['a row on several lines', 'a.test.js', table, "['large', 10, 20, 30]", '[\n"large",\n10,\n20,\n30,\n]'],
  ['a new named case', 'a.test.js', cases, '];', "  { name: 'two', input: [2], total: 12 },\n];"],
  ['a new row of a template', 'a.test.js', template, '${22}', '${22}\n  ${2} | ${23}'],
  ['a snapshot that is indented anew', 'a.test.js', inline, /\n/g, '\r\n  '],
  ['a new parameter', 'test_a.py', py, '("ab", 2),', '("ab", 2),\n        ("", 0),'],
  ['a renamed parameter', 'test_a.py', py, '"three"', '"longer"'],
  ['more rounds', 'test_a.py', `for n in range(10):\n    assert f(n)\n`, '10', '20'],
  ['a renamed case', 'a_test.go', go, '"one"', '"first"'],
  ['a new case', 'a_test.go', go, '\t\t},\n', '\t\t},\n\t\t{name: "two", in: 2, want: 23},\n'],
  ['a constant of the code itself', 'src/lib.rs', rust, '= 5', '= 6'],
  ['a new stored snapshot', '__snapshots__/a.test.js.snap', snap, 'exports[`c', 'exports[`b 1`] = `2`;\n\nexports[`c'],
])('%s raises no flag', (_name, path, text, from, to) => {
  expect(text.replace(from, to)).not.toBe(text);
  expect(kinds(path, text, text.replace(from, to))).toEqual([]);
});

test('tests that are only added raise no flag, wherever they go', () => {
  const tests = fc.array(
    fc
      .tuple(fc.constantFrom(constant, table, cases, template, inline, chained), fc.nat(9))
      .map(([text, n]) => text.replaceAll('2', String(n))),
    { maxLength: 4 },
  );
  const holds = (before, old, after) =>
    kinds('a.test.js', old.join(''), [...before, ...old, ...after].join('')).length === 0;
  fc.assert(fc.property(tests, tests, tests, holds), { seed: 4 });
});

test('brackets that are never closed, or nested without end, are read all the same', () => {
  for (const text of ['expect(\n'.repeat(5000), `test.each(${'[\n'.repeat(5000)}1${']\n'.repeat(5000)})`])
    expect(kinds('a.test.js', text, `${text}\n`)).toEqual([]);
});
