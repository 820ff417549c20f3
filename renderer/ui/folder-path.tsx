import { useWorld } from '../state/mirror';
import { Muted } from './layout';

/** A folder's path, with the user's home as `~`. */
export function FolderPath({ path }: { path: string }) {
  const home = useWorld('homeFolder');
  const isAtHome = home !== undefined && `${path}/`.startsWith(`${home}/`);
  return (
    <Muted>
      <span title={path}>{isAtHome ? `~${path.slice(home.length)}` : path}</span>
    </Muted>
  );
}
