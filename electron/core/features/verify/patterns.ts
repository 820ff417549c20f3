// How the common test frameworks spell things, one family a line.

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

export const testPath = anyOf(
  '',
  /(^|\/)(tests?|specs?|__tests__|e2e)\//,
  /[._-](test|spec)s?\.\w+$|[a-z](Tests?|Spec)\.\w+$/,
  /(^|\/)(test[_-][^/]+|tests?\.\w+)$/,
);
export const sourceFile = /\.([cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|swift|php|exs?|c|cc|cpp|sh|bats)$/;
export const snapshot = anyOf(
  '',
  /\.(snap|golden|ambr|expected)$|\.(approved|verified)\.\w+$/,
  /(^|\/)(tests?|specs?|__tests__|testdata|fixtures)\/(.*[/._-])?expected[^/]*\.(json|txt|out|csv|ya?ml|xml|html)$/,
);
export const configuration = anyOf(
  '',
  /^((jest|vitest|playwright|cypress|karma|ava)\.(config|conf|workspace)\.\w+|\.mocharc.*|\.nycrc.*|\.npmrc)$/,
  /^(pytest\.ini|tox\.ini|conftest\.py|noxfile\.py|\.coveragerc)$/,
  /^(\.rspec|phpunit\.xml.*)$/,
);
/** Files that hold much else: only a change to a line that is `aboutTests` counts. */
export const mixedConfiguration = /^(pyproject\.toml|setup\.cfg|Cargo\.toml|pom\.xml|build\.gradle.*|vite\.config.*)$/;
export const aboutTests = anyOf(
  'i',
  /addopts|testpaths|python_(files|functions)|norecursedirs/,
  /skipTests|ignoreFailures|exclude|\b(doc|auto)?tests? ?[=:{]/,
);

export const declarations = anyOf(
  'gm',
  /(?<![\w.])x?(it|test)(\.\w+)*\s*[(`]|^[ \t]*x?(it|test) ['"]/,
  /^[ \t]*(async )?def test|^func Test|(func|function) test/,
  /#\[(\w+::)?test\b|@Test\b|\[(Fact|Test|Theory)\]/,
);
export const assertions = anyOf(
  'gm',
  /\b(expect|assert\w*!?|XCTAssert\w*)\s*[(.]|^[ \t]*assert\b|\.should\b/,
  /\bt\.(Error|Fatal)f?\(|\b(require|Assert)\.\w+\(/,
);
export const exactAssertions = anyOf(
  'gim',
  /\.(toBe|toEqual|toStrictEqual|(deep)?(strict)?equal)\(/,
  /\bassert_?(eq|equals?)!?\(|^[ \t]*assert .*==/,
);
/** Those that compare their arguments, rather than being what is tested. */
export const comparingCall = /^to[A-Z]|^(assert|XCTAssert)|[eE]qual|^(eq|be|approx|Errorf?|Fatalf?)$|Containing$/;
export const expectedName = /^(expected|want(?![a-z]))|[a-z]Expected|(^|_)EXPECTED|_expected/;
export const tableCall = /^(each|for|parametrize|InlineData|TestCase|DataRow|CsvSource|case|test_case)$/;
export const loopWord = /^(of|in|range)$/;
export const labelKey = /^(name|title|label|id|desc|description)$/i;
export const emptyAssertions = anyOf(
  'gi',
  /\bassert(\.ok)?!?[( ](true|1)\b(?! ?[=+*<>-])|\bexpect\((true|1)\)/,
  /\bor True\b|\|\| true\)/,
);
export const skips = anyOf(
  'gm',
  /\b(it|test|describe|suite|context|t|this)(\.\w+)?\.(skip|only|todo|fixme|fails|failing|skipIf)\b/,
  /(?<![\w.])(xit|xtest|xdescribe|fit|fdescribe)\s*\(?['"`]|\b(skip|todo|only): *(true|['"`])/,
  /\bmark\.(skip|xfail)|\bpytest\.(skip|xfail)\(|@(unittest\.)?(skip|expectedFailure)|\.skipTest\(/,
  /\bt\.Skip|#\[ignore\b|@(Disabled|Ignore)\b|\[Ignore\b|\bSkip ?= ?"|XCTSkip|markTestSkipped/,
  /^[ \t]*(skip|pending)( ['"]|$)/,
);
export const comments = /^[ \t]*(\/\/|#(?!\[)).*$|^[ \t]*\/\*[^]*?(\*\/|(?![^]))/gm;

export const failureLine = /\b(fail(s|ed|ing|ures?)?|\w*errors?|panicked|not ok)\b|[✖✗×●]/i;
/** A test that passed may well have "error" in its name. */
export const passLine = /^\s*(ok\b|[✓✔√]|# Subtest:|(--- )?PASS\b|=== RUN)|\b(PASSED|\.\.\. ok)\b/;
export const ranTests = anyOf(
  'im',
  /\b[1-9]\d* (passed|passing|examples?|specs?|pass)\b|\b[1-9]\d* tests?[,)]/,
  /\b(Ran|Executed|Tests run:|Passed:) +[1-9]|^[#ℹ] pass [1-9]/,
  /^ok\s+\S+\s+([\d.]+s|\(cached\))|^ok \d(?!.*# (SKIP|TODO))|^(--- )?PASS\b/,
);
export const ranNoTests = anyOf(
  'im',
  /\bno tests? (ran|found|to run|were found|files|specified)|\b(running|ran|collected) 0 (tests|items)/,
  /^[#ℹ] (tests|pass) 0$|\b0 (passing|passed|examples)\b|\bTests run: 0\b|\b\d+ skipped\b/,
);
export const testRunner = /test|spec\b|\b(jest|mocha|tox|nox|ava|bats|phpunit|prove|cypress|mvn|gradlew?)\b/i;
