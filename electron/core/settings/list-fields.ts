import { categories, type Category } from '../classify/categories';
import { type Phrase, phrase } from '../phrase';
import type { AgentName } from '../run/agent/events';
import { choice, type Field, plain, text, threshold, type Threshold } from './fields';

const maxItems = 200;

interface ListSpec<Item> {
  accepts: Phrase;
  separator: RegExp;
  joiner: string;
  /** Turns one piece of text into the object that JSON would give. */
  split(piece: string): Record<string, unknown>;
  read(entry: Record<string, unknown>): Item | undefined;
  format(item: Item): string;
}

function piecesOf(input: unknown, separator: RegExp): unknown {
  if (typeof input !== 'string') return input;
  if (!input.trim().startsWith('[')) return input.split(separator).filter((piece) => piece.trim());
  try {
    return JSON.parse(input.trim());
  } catch {
    return undefined;
  }
}

/** A list, given as JSON or as plain text. */
export function list<Item>(spec: ListSpec<Item>, min: number): Field<Item[]> {
  return {
    control: 'lines',
    accepts: spec.accepts,
    read(input) {
      const pieces = piecesOf(input, spec.separator);
      if (!Array.isArray(pieces) || pieces.length < min || pieces.length > maxItems) return undefined;
      const items = pieces.map((piece: unknown) =>
        spec.read(typeof piece === 'string' ? spec.split(piece) : Object(piece)),
      );
      return items.every((item) => item !== undefined) ? items : undefined;
    },
    format: (items) => items.map((item) => spec.format(item)).join(spec.joiner),
  };
}

export const modelId: Field<string> = {
  ...text,
  accepts: phrase('a model id or alias'),
  read: (input) => (typeof input === 'string' ? /^\w[\w.:/@[\]-]{0,199}$/.exec(input.trim())?.[0] : undefined),
};

export interface CascadeStep {
  agent: AgentName;
  model: string;
  threshold?: Threshold;
}

export const cascadeSteps = list<CascadeStep>(
  {
    accepts: phrase('a list of models, each with an optional threshold, such as claude-opus-4-6 70%, gemini-2.5-pro'),
    separator: /[\n;，、]|,(?!\d{3}\b)/,
    joiner: ', ',
    split(piece) {
      const [name = '', ...rest] = piece.trim().split(/\s+/);
      const [, agent, model] = /^(?:(claude|gemini):)?(.*)$/.exec(name) ?? [];
      return { agent, model, threshold: rest.join(' ').replace(/^(@|at)\s*/, '') || undefined };
    },
    read(entry) {
      const model = modelId.read(entry.model);
      if (model === undefined) return undefined;
      const agent = choice('claude', 'gemini').read(entry.agent ?? agentOf(model));
      if (agent === undefined || entry.threshold === undefined) return agent && { agent, model };
      const own = threshold.read(entry.threshold);
      return own && { agent, model, threshold: own };
    },
    format({ agent, model, threshold: own }) {
      return `${agent === agentOf(model) ? '' : `${agent}:`}${model}${own ? ` ${threshold.format(own)}` : ''}`;
    },
  },
  1,
);

const agentOf = (model: string): AgentName => (plain(model).startsWith('gemini') ? 'gemini' : 'claude');

export const guardRules = list<{ match: string; category: Category }>(
  {
    accepts: phrase('one rule a line, such as: just release * = deploy'),
    separator: /\n/,
    joiner: '\n',
    split(piece) {
      const at = piece.lastIndexOf('=');
      return { match: piece.slice(0, Math.max(at, 0)), category: piece.slice(at + 1) };
    },
    read(entry) {
      const [match, category] = [text.read(entry.match), choice(...categories).read(entry.category)];
      return match && category ? { match, category } : undefined;
    },
    format: ({ match, category }) => `${match} = ${category}`,
  },
  0,
);

const modifiers: Record<string, string> = {
  cmd: 'Command',
  command: 'Command',
  ctrl: 'Control',
  control: 'Control',
  cmdorctrl: 'CommandOrControl',
  commandorcontrol: 'CommandOrControl',
  alt: 'Alt',
  option: 'Alt',
  shift: 'Shift',
  super: 'Super',
  meta: 'Super',
  win: 'Super',
};
const keyName =
  /^([!-~]|f([1-9]|1\d|2[0-4])|space|tab|enter|return|backspace|delete|up|down|left|right|home|end|pageup|pagedown)$/;

/** An Electron accelerator. A bare letter would take that key from every other app, so it needs a modifier. */
export const hotkey: Field<string> = {
  control: 'hotkey',
  accepts: phrase('modifiers and a key, such as Ctrl+Alt+S'),
  read(input) {
    const parts = plain(input).split(/\s*\+\s*/);
    const key = parts.pop() ?? '';
    const held = parts.map((part) => (Object.hasOwn(modifiers, part) ? modifiers[part] : undefined));
    const isGuarded = held.some((name) => name !== 'Shift') || /^f\d/.test(key);
    if (!keyName.test(key) || held.includes(undefined) || !isGuarded) return undefined;
    return [...new Set(held), key.charAt(0).toUpperCase() + key.slice(1)].join('+');
  },
  format: String,
};
