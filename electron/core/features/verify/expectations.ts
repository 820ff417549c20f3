import {
  type Group,
  headOf,
  isGroup,
  isValue,
  outlineOf,
  type Part,
  statementsIn,
  tokensOf,
  valueMark,
} from './outline';
import { assertions, comparingCall, expectedName, labelKey, loopWord, tableCall } from './patterns';

/** The tokens of an assertion, a constant that one compares with, or a table's row. */
type Expectation = string[];

const isWord = (part?: Part): part is string => typeof part === 'string' && /^[\w$]+$/.test(part);
const matches = (pattern: RegExp, part?: Part): boolean => isWord(part) && pattern.test(part);
const asserts = (statement: Part[]): boolean => headOf(statement).search(assertions) >= 0;

/** Go compares in an `if`, and only reports in its block. */
function comparisonIn(statement: Part[]): Part[] | undefined {
  if (asserts(statement)) return statement;
  const block = statement.at(-1);
  const isCondition = statement[0] === 'if' && isGroup(block) && asserts(block.parts.filter((part) => part !== '\n'));
  return isCondition ? statement.slice(0, -1) : undefined;
}

/** Leaves out the arguments of the code that is tested: those are inputs. */
const namesComparedIn = (parts: Part[]): string[] =>
  parts.flatMap((part, index) => {
    if (!isGroup(part)) return isWord(part) ? [part] : [];
    const isInput = part.open === '(' && isWord(parts[index - 1]) && !matches(comparingCall, parts[index - 1]);
    return isInput ? [] : namesComparedIn(part.parts);
  });

/** What `each`, `parametrize` and their like are given, and what a loop goes through. */
const tablesIn = (statement: Part[]): Part[] =>
  statement.flatMap((part, index) => {
    const before = statement[index - 1];
    const isCount = before === 'range' && isGroup(part);
    if ((matches(loopWord, before) && !isCount) || statement[index + 2] === 'forEach') return [part];
    if (!isGroup(part) || !matches(tableCall, before)) return [];
    const lists = part.parts.filter((one) => (isGroup(one) && one.open !== '(') || isWord(one));
    return lists.length > 0 ? lists : [part];
  });

/** A row is the outermost group that has a value of its own. */
function rowsOf(group: Group): Expectation[] {
  const isRow = group.parts.some((part, index) => isValue(part) && group.parts[index + 1] !== ':');
  return isRow ? [tokensOf(group.parts)] : group.parts.filter(isGroup).flatMap(rowsOf);
}

/** A row's first string is its name or its input, and may change. */
const withoutLabels = (row: Expectation): Expectation =>
  row.map((token, index) => {
    const isLabel = (index === 0 && row.length > 1) || matches(labelKey, row[index - 2]);
    return isLabel && token.startsWith(`${valueMark}'`) ? 'label' : token;
  });

/** `const name: Type = value`, `Type name = value` or `name := value`. */
function definitionIn(statement: Part[]): { name: string; value: Part[] } | undefined {
  const equals = statement.findIndex((part) => part === '=' || part === ':=');
  const left = statement.slice(0, Math.max(equals, 0));
  const name = left.includes(':') ? left[left.indexOf(':') - 1] : left.at(-1);
  return isWord(name) ? { name, value: statement.slice(equals + 1) } : undefined;
}

const isData = ([first]: Part[]): boolean => isValue(first) || isGroup(first) || first === 'vec' || first === 'map';

function expectationsIn(text = ''): Expectation[] {
  const statements = statementsIn(outlineOf(text));
  const comparisons = statements.map(comparisonIn).filter((parts) => parts !== undefined);
  const tables = statements.flatMap(tablesIn);
  const [compared, tableNames] = [new Set(comparisons.flatMap(namesComparedIn)), new Set(tables.filter(isWord))];
  const definitions = statements.flatMap((statement) => definitionIn(statement) ?? []);
  const namedTables = definitions.filter(({ name, value }) => tableNames.has(name) && isData(value));
  const constants = definitions.filter(
    ({ name, value }) => !tableNames.has(name) && (expectedName.test(name) || (compared.has(name) && isData(value))),
  );
  return [
    // A test of one line has its name before the assertion.
    ...comparisons.map((parts) => tokensOf(parts.slice(parts.indexOf('=>') + 1))),
    ...constants.map(({ name, value }) => [name, '=', ...tokensOf(value)]),
    ...[...tables, ...namedTables.flatMap(({ value }) => value)].filter(isGroup).flatMap(rowsOf).map(withoutLabels),
  ];
}

const shapeOf = (tokens: Expectation): string => tokens.map((token) => (isValue(token) ? valueMark : token)).join(' ');

/** Whether an expectation gave way to one that differs only in its values. */
export function hasNewExpectation(oldText?: string, newText?: string): boolean {
  const balance = new Map<string, { shape: string; gained: number }>();
  function count(text: string | undefined, step: number): void {
    for (const tokens of expectationsIn(text)) {
      const key = tokens.join('\n');
      balance.set(key, { shape: shapeOf(tokens), gained: (balance.get(key)?.gained ?? 0) + step });
    }
  }
  count(oldText, -1);
  count(newText, 1);
  const changes = [...balance.values()];
  const arrived = new Set(changes.filter(({ gained }) => gained > 0).map(({ shape }) => shape));
  return changes.some(({ shape, gained }) => gained < 0 && arrived.has(shape));
}

const entriesOf = (snapshots: string): string[] => snapshots.split(/^(?=exports\[|# name: )/m).map((one) => one.trim());

/** A new test only adds to a file of snapshots. One whose text is withheld may have changed in any way. */
export function rewritesSnapshot(oldText?: string, newText?: string): boolean {
  if (oldText === undefined || newText === undefined) return true;
  const kept = new Set(entriesOf(newText));
  return entriesOf(oldText).some((entry) => !kept.has(entry));
}
