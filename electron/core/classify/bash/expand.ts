import type { ParameterExpansionPart, ParsedScript, SyntaxNode, Word, WordPart } from 'unbash';
import type { Site } from '../call';
import { filtered, isKnown, UNKNOWN, UNSET } from '../text';

/** A word that brace-expands to more than this is left as it is. */
const MOST_ALTERNATIVES = 64;
/** Marks where a word splits into fields. */
const BREAK = '\uE002';

export interface Substitutions {
  /** Judges a substituted script and returns what it prints. */
  script(script: ParsedScript | undefined, site: Site): string;
  /** Judges whatever is substituted inside a node. */
  children(node: SyntaxNode, site: Site): void;
}

/** Turns words into the values they will have, judging on the way the commands substituted in them. */
export class Expander {
  readonly #site: Site;
  readonly #judge: Substitutions;

  constructor(site: Site, judge: Substitutions) {
    this.#site = site;
    this.#judge = judge;
  }

  /** The arguments that a word becomes. */
  fields(word: Word): string[] {
    if (!word.parts) return [this.text(word)];
    let variants = [''];
    for (const part of word.parts) {
      const choices =
        part.type === 'BraceExpansion' ? this.#alternatives(part, variants.length) : [this.#part(part, true)];
      this.#site.inquiry.spend(variants.length * choices.length * 4);
      variants = variants.flatMap((start) => choices.map((choice) => start + choice));
    }
    const quoted = /["']/.test(word.text);
    return variants.flatMap((variant) => {
      this.#site.inquiry.spend(variant.length + 1);
      const fields = variant.split(BREAK);
      return fields
        .filter((field) => field || (quoted && fields.length === 1))
        .map((field) => this.#tilde(field, word));
    });
  }

  /** A word's value where it is not split, as in an assignment. */
  text(word: Word | undefined): string {
    return word ? this.#tilde(word.parts ? this.join(word.parts) : word.value, word) : '';
  }

  join(parts: readonly WordPart[]): string {
    return parts
      .map((part) => this.#part(part, false))
      .join('')
      .replaceAll(BREAK, ' ');
  }

  #tilde(value: string, word: Word): string {
    if (!value.includes('~') || !/^(\{|\w+=)?~|^\{.*,~/.test(word.text.slice(0, 200))) return value;
    const { scope } = this.#site;
    return value.replace(/^(\w+=)?~([\w+-]*)(?=\/|$)/, (_, name: string | undefined, user: string) => {
      const named = user === '+' ? scope.cwd : user === '-' ? scope.text('OLDPWD') : `${scope.text('HOME')}/../${user}`;
      return (name ?? '') + (user ? named : scope.text('HOME'));
    });
  }

  #alternatives(part: WordPart, soFar: number): string[] {
    this.#judge.children(part, this.#site);
    const choices = part.text.slice(1, -1).replaceAll(/["']/g, '').split(',');
    if (choices.length < 2 || choices.length * soFar > MOST_ALTERNATIVES || /[{`(]/.test(part.text.slice(1)))
      return [UNKNOWN];
    return choices.map((choice) => choice.replaceAll(/\$(\w+)/g, (_, name: string) => this.#site.scope.text(name)));
  }

  #part(part: WordPart, splits: boolean): string {
    const split = (value: string) => {
      this.#site.inquiry.spend(value.length);
      return splits ? value.replaceAll(/\s+/g, BREAK) : value;
    };
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return part.value;
      case 'DoubleQuoted':
      case 'LocaleString':
        return part.parts.map((inner) => this.#part(inner, false)).join('');
      case 'SimpleExpansion':
        // `$env:NAME` is meant for a nested PowerShell, and is judged as meant.
        if (part.text === '$env') return part.text;
        return split(this.#site.scope.get(part.text.slice(1))?.join(BREAK) ?? this.#unset(part.text.slice(1)));
      case 'ParameterExpansion':
        return split(this.#site.inquiry.nested(() => this.#parameter(part)));
      case 'CommandExpansion':
        return split(this.#judge.script(part.script, this.#site).trimEnd());
      case 'ProcessSubstitution': {
        const { files } = this.#site.inquiry;
        const printed = this.#judge.script(part.script, this.#site);
        const pipe = `/dev/fd/${files.size + 10}`;
        files.set(pipe, printed);
        return pipe;
      }
      default:
        this.#judge.children(part, this.#site);
        return part.type === 'ArithmeticExpansion' ? UNKNOWN : part.text;
    }
  }

  #unset(name: string): string {
    return this.#site.inquiry.mindsVariables || !/^[a-z_]/i.test(name) ? UNKNOWN : UNSET;
  }

  #parameter(part: ParameterExpansionPart): string {
    const { operation, prefix, index, parameter } = part;
    const values = this.#site.scope.get(parameter);
    const position = this.text(index);
    const value = /^\d+$/.test(position) ? values?.[Number(position)] : values?.join(BREAK);
    if (operation?.type === 'Default') {
      const operand = this.text(operation.operand);
      if (/[?=]$/.test(operation.operator)) this.#site.inquiry.mindsVariables = true;
      if (operation.operator.endsWith('?')) return value || UNKNOWN;
      return operation.operator.endsWith('+') ? operand : value || operand || UNKNOWN;
    }
    if (operation) this.#judge.children(operation, this.#site);
    if (prefix) return UNKNOWN;
    if (value === undefined) return this.#unset(parameter);
    if (operation?.type === 'Remove' && operation.operator === '%' && isKnown(value)) {
      if (operation.operand.value === '/') return value.replace(/\/$/, '');
      if (operation.operand.value === '/*') return value.replace(/\/[^/]*$/, '');
    }
    return operation ? filtered(value) : value;
  }
}
