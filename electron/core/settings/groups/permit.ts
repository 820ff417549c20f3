import { phrase } from '../../phrase';
import { type Field, plain, text, toggle } from '../fields';
import { list } from '../list-fields';
import { runSetting } from '../setting';

const lines = (accepts: Field<string>['accepts'], separator: RegExp, read: (piece: unknown) => string | undefined) =>
  list<string>(
    {
      accepts,
      separator,
      joiner: '\n',
      split: (piece) => ({ piece }),
      read: ({ piece }) => read(piece),
      format: String,
    },
    0,
  );

/** A pasted URL gives its host. */
const readHost = (piece: unknown): string | undefined =>
  /^(?:https?:\/\/)?((?:\*\.(?=[^/]+\.))?[a-z\d](?:[a-z\d.-]*[a-z\d])?(?::\d{1,5})?)(?:\/\S*)?$/.exec(
    plain(piece),
  )?.[1];

/** A trailing star says what the entry means anyway. */
function readCommand(piece: unknown): string | undefined {
  const words = text.read(typeof piece === 'string' ? piece.replaceAll(/\s+/g, ' ') : piece)?.replace(/[ :]\*$/, '');
  return words && !/[*;&|<>$`"']/.test(words) ? words : undefined;
}

export const permitSettings = {
  'permit.enabled': runSetting(
    toggle,
    false,
    phrase("The night's permit"),
    phrase('Run ordinary work unasked, in a sandbox. Pushes, deploys and what cannot be undone still wait.'),
  ),
  'permit.hosts': runSetting(
    lines(phrase('one host a line, such as api.example.com, *.example.com or localhost:5432'), /[\s,;，、]/, readHost),
    [],
    phrase('Hosts that commands may reach'),
    phrase("Your package managers' registries are open already."),
  ),
  'permit.commands': runSetting(
    lines(phrase("one command's leading words a line, such as: docker compose up"), /[\n,，、]/, readCommand),
    [],
    phrase('Commands that are always allowed'),
    phrase('By their leading words. Under the permit they run unasked, and outside the sandbox.'),
  ),
};
