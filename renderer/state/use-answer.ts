import type { CommandInput, CommandName, CommandOutput } from '@core/view';
import { useEffect, useState } from 'react';
import { call, reasonOf } from './call';
import { toast } from './toasts';

/** A command's answer, asked for again when its input or `version` changes. The last one stays until the next is in. */
export function useAnswer<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
  version?: unknown,
): CommandOutput<Name> | undefined {
  const [answer, setAnswer] = useState<CommandOutput<Name>>();
  const asked = JSON.stringify(input);
  useEffect(() => {
    let isWanted = true;
    call(name, JSON.parse(asked) as CommandInput<Name>).then(
      (value) => isWanted && setAnswer(value),
      (error: unknown) => isWanted && toast(reasonOf(error), 'danger'),
    );
    return () => void (isWanted = false);
  }, [name, asked, version]);
  return answer;
}
