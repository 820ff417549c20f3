import { join } from 'node:path';
import { protocol } from 'electron';
import { pagesFolder } from '../paths';

const scheme = 'sentinel';
const root = `${scheme}://app/`;
/** All that the build writes. With no other dot or slash, and no escape, such a path cannot leave the folder. */
const ownPath = /^(index\.html|assets\/[\w-]+(\.[\w-]+)+)(#|$)/;

const pathOf = (url: string): string | undefined =>
  url.startsWith(root) ? ownPath.exec(url.slice(root.length))?.[1] : undefined;

export const isOwnFile = (url: string): boolean => pathOf(url) !== undefined;

export const pageUrl = (hash: string): string => `${root}index.html#${hash}`;

/** Before the app is ready. Chromium keeps no compiled code for pages from `file:`. */
export function registerPagesScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme, privileges: { standard: true, secure: true, codeCache: true } }]);
}

export function servePageFiles(): void {
  const fileNotFound = { error: -6 };
  // `protocol.handle` would load Node's whole fetch client, and pass every byte through this thread.
  protocol.registerFileProtocol(scheme, ({ url }, answer) => {
    const path = pathOf(url);
    answer(path ? join(pagesFolder(), path) : fileNotFound);
  });
}
