import { byProgram, type Call } from '../call';
import type { Tool } from '../inquiry';
import { isRehearsal } from '../options';
import type { Effect } from '../reasons';
import { matchesWildcard, words } from '../text';
import type { Check } from '../types';

type Outcome = Effect | Check | 'heavy' | 'server';

/**
 * What a program does, as comma-separated patterns for its arguments. A pattern's words match the leading operands:
 * `a|b` is either, `*` is a wildcard, `…` skips operands, `$` is the end, and a word that starts with `-` is an option
 * found anywhere, in any case unless it has a capital.
 * A line may break after `|`. The empty pattern always matches. Nothing applies when a pattern in `unless` matches.
 */
type Rules = Partial<Record<Outcome | 'unless', string>>;

/** No subcommand comes later than this. */
const MOST_OPERANDS = 12;

interface Operand {
  text: string;
  /** Follows an option, whose value it may be. This spares the tables from listing every program's options. */
  skippable: boolean;
}

type Pattern = { operands: string[][]; options: string[][] };

function compile(patterns: string): Pattern[] {
  return patterns.split(',').map((pattern) => {
    const unbroken = pattern.replaceAll(/\|\s+/g, '|');
    const choices = words(unbroken).map((word) => (word.startsWith('-') ? word : word.toLowerCase()).split('|'));
    const isOption = ([first]: string[]) => first?.startsWith('-');
    return { operands: choices.filter((choice) => !isOption(choice)), options: choices.filter(isOption) };
  });
}

const isOneOf = (choices: string[], text: string): boolean => choices.some((choice) => matchesWildcard(choice, text));

function matchesOperands(pattern: string[][], operands: Operand[]): boolean {
  const [choices, ...laterChoices] = pattern;
  const [operand, ...later] = operands;
  if (!choices) return true;
  if (!operand) return choices.includes('$');
  if (choices[0] === '…') return matchesOperands(laterChoices, operands) || matchesOperands(pattern, later);
  return (
    (isOneOf(choices, operand.text) && matchesOperands(laterChoices, later)) ||
    (operand.skippable && matchesOperands(pattern, later))
  );
}

/** Options that take no value, and options that take one, in every program that has them. */
const plainSwitch = /^--?(y|yes|s|silent|q|quiet|g|global|verbose|json|offline|recursive|no-.*)$/;
const valuedOption = /^(-C|--(prefix|filter|cwd|dir|directory|workspace|namespace|context|profile|region|project))$/;
const commonVerb = /^(run|exec|get|list|test|build)$/;

function operandsIn(args: string[]): Operand[] {
  const operands: Operand[] = [];
  for (const [at, arg] of args.entries()) {
    const before = args[at - 1] ?? '';
    if (/^[-+]/.test(arg) || valuedOption.test(before)) continue;
    const skippable = /^-[^=]+$/.test(before) && !plainSwitch.test(before) && !commonVerb.test(arg);
    if (operands.push({ text: arg.toLowerCase(), skippable }) === MOST_OPERANDS) break;
  }
  return operands;
}

function matcherFor({ args }: Call): (patterns: Pattern[]) => boolean {
  const options = args.filter((arg) => arg.startsWith('-')).flatMap((arg) => [arg, arg.toLowerCase()]);
  const operands = operandsIn(args);
  return (patterns) =>
    patterns.some(
      (pattern) =>
        pattern.options.every((choices) => options.some((option) => isOneOf(choices, option))) &&
        matchesOperands(pattern.operands, operands),
    );
}

function record(call: Call, outcome: Outcome): void {
  const { work } = call.inquiry;
  switch (outcome) {
    case 'heavy':
    case 'server':
      work[outcome] = true;
      break;
    case 'test':
    case 'build':
    case 'lint':
    case 'typecheck':
      if (work.check !== 'test') work.check = outcome;
      work.heavy ||= outcome !== 'lint';
      break;
    default:
      call.flag(outcome);
  }
}

function toolFrom({ unless, ...rules }: Rules): Tool {
  const exceptions = unless === undefined ? [] : compile(unless);
  const outcomes = Object.entries(rules).map(([outcome, patterns]) => ({
    outcome: outcome as Outcome,
    patterns: compile(patterns),
  }));
  return (call) => {
    if (isRehearsal(call.args)) return;
    const matches = matcherFor(call);
    // An exception is an answer too, and the general rules do not overrule it.
    if (matches(exceptions)) call.inquiry.conclusions++;
    else for (const { outcome, patterns } of outcomes) if (matches(patterns)) record(call, outcome);
  };
}

export function table(rows: Record<string, Rules>): [string, Tool][] {
  return byProgram(Object.fromEntries(Object.entries(rows).map(([programs, rules]) => [programs, toolFrom(rules)])));
}
