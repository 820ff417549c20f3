// The real ntfy server, which the phone's end-to-end test runs on loopback.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, findCondaPackage, hasCondaBuilds, installCondaPackage } from './conda.mjs';
import { say, SetUpError } from './process.mjs';

const version = '2.21.0';
const build = `ntfy=${version}=h280c20c_0`;
const sha256 = 'c88c565cafd9e4b8071235e84c0bd3b2eef76eb709e036fb71cc5ffc5a8f2b85';
const folder = cacheFolder(`ntfy-${version}`);

export const ntfyProgram = join(folder, 'ntfy');
export const withoutNtfy = `ntfy ${version} is missing: it takes Linux on x64, micromamba and conda-forge`;

/** Call it while there is still a network. Where ntfy cannot be had, its test is skipped. */
export function setUpNtfy() {
  if (existsSync(ntfyProgram)) return;
  try {
    const url = hasCondaBuilds && findCondaPackage(build);
    if (!url) throw new SetUpError(withoutNtfy);
    installCondaPackage({ url, sha256, folder }, (prefix, target) =>
      cpSync(join(prefix, 'bin/ntfy'), join(target, 'ntfy')),
    );
  } catch (error) {
    if (!(error instanceof SetUpError)) throw error;
    say(`The phone's end-to-end test will be skipped. ${error.message}`);
  }
}
