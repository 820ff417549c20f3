import { rmSync } from 'node:fs';
import { phrase } from '@core/phrase';
import { z } from 'zod';
import { type Control, controlPath, readControl } from '../store/control-file';
import { replaceFile } from '../store/json-file';
import { causeOf } from '../store/trouble';
import type { Host } from './host';
import { removeSocket } from './listener';

const request = z.object({ name: z.string(), input: z.unknown() });

/** Opens the command table to the `sentinel` command. Returns a function that writes the control file again. */
export function serveCli(host: Host): () => void {
  const { listener, commands, store } = host;
  const { token } = listener.grant('socket', ({ body }) => {
    const { name, input } = request.parse(body);
    return commands.serve(name, input, { via: 'cli' });
  });
  const control: Control = { socket: listener.socket, token, pid: process.pid };
  const path = controlPath(store.home);

  function publish(): void {
    try {
      replaceFile(path, JSON.stringify(control));
      host.problems.clear('control');
    } catch (error) {
      const values = { path: store.home, cause: causeOf(error) };
      host.problems.report(
        'control',
        phrase('The sentinel command cannot reach the app, as {{path}} cannot be written: {{cause}}.', values),
      );
    }
  }

  removeSocket(readControl(store.home)?.socket ?? '');
  publish();
  host.onClose(() => rmSync(path, { force: true }));
  return publish;
}
