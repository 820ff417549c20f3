import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

export interface CachedCode<Exports> {
  exports: Exports;
  wasCached: boolean;
  /** Keeps what has been compiled by now, if that is more than the cache held. */
  save: () => void;
}

const checksumLength = 8;

/** V8 checks only the length of the source, and trusts the code: a stale cache would run, and a damaged one crash. */
const checksum = (sourceSum: number, code: Buffer): string =>
  crc32(code, sourceSum).toString(16).padStart(checksumLength, '0');

function readCode(cacheFile: string, sourceSum: number): Buffer | undefined {
  try {
    const stored = readFileSync(cacheFile);
    const code = stored.subarray(checksumLength);
    return stored.toString('latin1', 0, checksumLength) === checksum(sourceSum, code) ? code : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Loads a CommonJS file with the code that V8 compiled for it in earlier starts. Node's own compile cache is taken
 * before a file runs, so it lacks nearly every function.
 */
export function requireCached<Exports>(file: string, cacheFile: string): CachedCode<Exports> {
  const source = readFileSync(file);
  const sourceSum = crc32(source);
  const cachedData = readCode(cacheFile, sourceSum);
  const script = new Script(Module.wrap(source.toString()), { filename: file, cachedData });
  const wasCached = script.cachedDataRejected === false;
  const cachedLength = wasCached ? (cachedData?.length ?? 0) : 0;

  const [require, module] = [createRequire(file), new Module(file)];
  // Its chunks require it in turn, and must get this copy.
  require.cache[require.resolve(file)] = module;
  script.runInThisContext()(module.exports, require, module, file, dirname(file));
  module.loaded = true;

  function save(): void {
    const code = script.createCachedData();
    if (code.length <= cachedLength) return;
    try {
      writeFileSync(cacheFile, Buffer.concat([Buffer.from(checksum(sourceSum, code)), code]));
    } catch {
      // The next start compiles it again.
    }
  }
  return { exports: module.exports as Exports, wasCached, save };
}
