import { rmSync } from 'node:fs';
import { phrase } from '@core/phrase';
import { writeFileSync } from 'atomically';
import { z } from 'zod';
import { type Control, controlPath, readControl } from '../store/control-file';
import { ownerOnlyFile } from '../store/home';
import { causeOf } from '../store/trouble';
import type { Host } from './host';
import { removeSocket } from './listener';

const request = z.object({ name: z.string(), input: z.unknown() });

/** Opens the command table to the `sentinel` command. */
export function serveCli(host: Host): void {
  const { listener, commands, store } = host;
  const { token } = listener.grant('socket', ({ body }) => {
    const { name, input } = request.parse(body);
    return commands.serve(name, input, { via: 'cli' });
  });
  const control: Control = { socket: listener.socket, token, pid: process.pid };
  try {
    removeSocket(readControl(store.home)?.socket ?? '');
    writeFileSync(controlPath(store.home), JSON.stringify(control), { ...ownerOnlyFile, fsync: false });
    host.onClose(() => rmSync(controlPath(store.home), { force: true }));
  } catch (error) {
    const values = { path: store.home, cause: causeOf(error) };
    host.problems.report(
      'control',
      phrase('The sentinel command cannot reach the app, as {{path}} cannot be written: {{cause}}.', values),
    );
  }
}
