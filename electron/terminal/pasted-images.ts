import { mkdtempSync, rmSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { IMAGE_TYPES, MAX_IMAGE_BYTES } from '@core/app/terminal/bridge';

const KEPT_IMAGES = 50;
const EVERYTHING = { recursive: true, force: true };

/** A client takes an image by its path, so one from the clipboard is first put in an owner-only temporary folder. */
export class PastedImages {
  readonly #folders: string[] = [];

  async save(bytes: ArrayBuffer, type: string): Promise<string> {
    if (!IMAGE_TYPES.includes(type) || bytes.byteLength > MAX_IMAGE_BYTES) throw new Error('Not a usable image');
    const folder = mkdtempSync(join(tmpdir(), 'sentinel-paste-'));
    this.#folders.push(folder);
    await Promise.all(this.#folders.splice(0, this.#folders.length - KEPT_IMAGES).map((old) => rm(old, EVERYTHING)));
    const path = join(folder, type.replace('/', '.'));
    await writeFile(path, new Uint8Array(bytes));
    return path;
  }

  dispose(): void {
    for (const folder of this.#folders.splice(0)) rmSync(folder, EVERYTHING);
  }
}
