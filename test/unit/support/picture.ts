import * as fs from 'node:fs';
import { join } from 'node:path';

/** Every file's mode and bytes, every link's target and every folder, read without git. */
export function picture(folder, prefix = '') {
  return fs.readdirSync(join(folder, prefix)).flatMap((name) => {
    const [path, file] = [prefix + name, join(folder, prefix, name)];
    const stats = fs.lstatSync(file);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isDirectory()) return [`${path}/ ${mode}`, ...picture(folder, `${path}/`)];
    return stats.isFile() ? `${path} ${mode} ${fs.readFileSync(file, 'hex')}` : `${path} -> ${fs.readlinkSync(file)}`;
  });
}
