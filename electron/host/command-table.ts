import type { AppCommands, Call, CommandInput, CommandOutput, CommandResult } from '@core/app/commands';
import { phrase, Refusal } from '@core/phrase';
import type { z } from 'zod';
import type { Log } from '../store/log';

/** `hasKey`: the command was typed on a desktop, whose link brought it here. */
export type Caller = { via: 'window'; window: number } | { via: 'cli'; hasKey?: true } | { via: 'app' };

export interface Invocation {
  name: string;
  input: unknown;
  caller: Caller;
}

/** Answers a command in the table's place, or leaves it to `next`. */
type Interceptor = (invocation: Invocation, next: () => unknown) => unknown;

interface Spec<Input> {
  input: z.ZodType<Input>;
  /** Off unless stated, because an agent can run the CLI. */
  cli?: true;
}

type Handler<Input, Output> = (input: Input, caller: Caller) => Output | Promise<Output>;

/** The one table behind the windows, the tray, the hotkeys and the CLI. */
export class CommandTable {
  readonly #entries = new Map<string, Spec<unknown> & { handle: Handler<never, unknown> }>();
  readonly #interceptors: Interceptor[] = [];
  readonly #log: Log;

  constructor(log: Log) {
    this.#log = log;
  }

  add<Name extends keyof AppCommands>(
    name: Name,
    spec: Spec<CommandInput<Name>>,
    handle: Handler<CommandInput<Name>, CommandOutput<Name>>,
  ): void {
    this.addUntyped(name, spec, handle);
  }

  /** For the features' commands, whose types the core holds. */
  addUntyped<Input>(name: string, spec: Spec<Input>, handle: Handler<Input, unknown>): void {
    if (this.#entries.has(name)) throw new Error(`The command ${name} exists twice`);
    this.#entries.set(name, { ...spec, handle });
  }

  intercept(interceptor: Interceptor): void {
    this.#interceptors.push(interceptor);
  }

  /** Calls commands with the rights of `caller`. */
  as(caller: Caller): Call {
    return (name, input) => this.#run(name, input, caller) as Promise<never>;
  }

  readonly call: Call = this.as({ via: 'app' });

  async serve(name: string, input: unknown, caller: Caller): Promise<CommandResult> {
    try {
      return { ok: true, value: await this.#run(name, input, caller) };
    } catch (error) {
      if (error instanceof Refusal) return { ok: false, reason: error.reason };
      this.#log.error(`The command ${name} failed`, error);
      return { ok: false, reason: phrase('Something went wrong: {{cause}}', { cause: String(error) }) };
    }
  }

  async #run(name: string, input: unknown, caller: Caller, from = 0): Promise<unknown> {
    const interceptor = this.#interceptors[from];
    if (interceptor) return interceptor({ name, input, caller }, () => this.#run(name, input, caller, from + 1));
    const entry = this.#entries.get(name);
    if (!entry || (caller.via === 'cli' && !entry.cli))
      throw new Refusal(phrase('There is no command named {{name}}.', { name }));
    const parsed = entry.input.safeParse(input);
    if (parsed.success) return entry.handle(parsed.data as never, caller);
    const cause = parsed.error.issues.map(({ path, message }) => `${path.join('.') || name}: ${message}`).join('; ');
    throw new Refusal(phrase('That input is not accepted. {{cause}}', { cause }));
  }
}
