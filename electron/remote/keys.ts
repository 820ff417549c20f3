import { createPublicKey, generateKeyPairSync, sign, verify } from 'node:crypto';
import { z } from 'zod';
import type { Store } from '../store/store';

const pem = { format: 'pem' } as const;
const signed = (challenge: string): Buffer => Buffer.from(`Sentinel link ${challenge}`);

export const newPrivateKey = (): string =>
  generateKeyPairSync('ed25519')
    .privateKey.export({ ...pem, type: 'pkcs8' })
    .toString();

export const publicKeyOf = (privateKey: string): string =>
  createPublicKey(privateKey)
    .export({ ...pem, type: 'spki' })
    .toString();

export const prove = (privateKey: string, challenge: string): string =>
  sign(null, signed(challenge), privateKey).toString('base64');

export const isProof = (publicKeys: readonly string[], challenge: string, signature: string): boolean =>
  publicKeys.some((key) => verify(null, signed(challenge), key, Buffer.from(signature, 'base64')));

/** The public keys of the desktops that a served host obeys. */
export const knownDesktops = (store: Store) =>
  store.document('desktops', z.object({ keys: z.array(z.string()) }), { keys: [] });
