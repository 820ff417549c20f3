export interface TreeRow<File> {
  /** A folder's ends in `/`. */
  path: string;
  name: string;
  depth: number;
  file?: File;
}

function rowsUnder<File extends { path: string }>(files: File[], above: string, depth: number): TreeRow<File>[] {
  const folders = new Map<string, File[]>();
  const here: TreeRow<File>[] = [];
  for (const file of files) {
    const folder = file.path.slice(0, file.path.indexOf('/', above.length) + 1);
    if (!folder) here.push({ path: file.path, name: file.path.slice(above.length), depth, file });
    else if (folders.has(folder)) folders.get(folder)?.push(file);
    else folders.set(folder, [file]);
  }
  const below = [...folders.values()].flatMap((inside) => {
    const path = sharedFolder(inside.map((file) => file.path));
    return [{ path, name: path.slice(above.length, -1), depth }, ...rowsUnder(inside, path, depth + 1)];
  });
  return [...below, ...here];
}

function sharedFolder([first = '', ...others]: string[]): string {
  let folder = first.replace(/[^/]*$/, '');
  for (const path of others) while (!path.startsWith(folder)) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}

/** Folders come before files, and a folder that holds only another shares its row. */
export const treeOf = <File extends { path: string }>(files: File[]): TreeRow<File>[] => rowsUnder(files, '', 0);
