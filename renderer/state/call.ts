import { type Call, type CommandInput, type CommandName, type CommandOutput, Refusal, translate } from '@core/view';
import { toast } from './toasts';

export const call: Call = async (name, input) => {
  const result = await window.sentinel.command(name, input);
  if (!result.ok) throw new Refusal(result.reason);
  return result.value as CommandOutput<typeof name>;
};

/** Why a call failed, in the user's language. */
export const reasonOf = (error: unknown): string =>
  error instanceof Refusal ? translate(error.reason) : String(error);

/** Runs a command and shows a refusal as a toast. Resolves to whether it went through. */
export async function attempt<Name extends CommandName>(name: Name, input: CommandInput<Name>): Promise<boolean> {
  try {
    await call(name, input);
    return true;
  } catch (error) {
    toast(reasonOf(error), 'danger');
    return false;
  }
}

/** `attempt`, for a click handler that has no use for the outcome. */
export const send = <Name extends CommandName>(name: Name, input: CommandInput<Name>): void =>
  void attempt(name, input);
