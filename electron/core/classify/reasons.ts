import { type Phrase, phrase } from '../phrase';
import type { Category } from './categories';
import type { Finding } from './types';

const because = (category: Category, reason: Phrase): Finding => ({ category, reason });

/** Everything a call can be found to do. */
export const effects = {
  install: { ...because('install', phrase('Installs or removes software')), outside: false },
  installOutside: { ...because('install', phrase('Installs or removes software outside the project')), outside: true },
  network: because('network', phrase('Uses the network')),
  download: because('download', phrase('Downloads files')),
  edit: because('edit', phrase('Changes files')),
  editOutside: because('edit-outside', phrase('Changes files outside the project')),
  delete: because('delete', phrase('Deletes files')),
  deleteData: because('delete', phrase('Deletes stored data or resources')),
  replace: because('delete', phrase('Replaces a file that git has no copy of')),
  killMany: because('delete', phrase('Ends processes that are not its own')),
  commit: because('commit', phrase('Makes a commit')),
  push: because('push', phrase('Changes a remote repository')),
  forcePush: because('rewrite', phrase('Overwrites or deletes history on a remote')),
  discard: because('rewrite', phrase('Discards uncommitted work')),
  dropHistory: because('rewrite', phrase('Discards commits, branches or stashes')),
  deploy: because('deploy', phrase('Deploys or changes a live service')),
  publish: because('deploy', phrase('Publishes a package or release')),
  wipeProject: because('dangerous', phrase('Wipes the project or its history')),
  wipeSystem: because('dangerous', phrase('Wipes or breaks a home or system folder')),
  wipeIfUnset: because('dangerous', phrase('Wipes the root folder if its variable is not set')),
  wipeDisk: because('dangerous', phrase('Overwrites a disk')),
  runDownload: because('dangerous', phrase('Runs code straight from the network')),
  shutdown: because('dangerous', phrase('Shuts down or disables the machine')),
  readSecret: because('dangerous', phrase("Reads Sentinel's private files")),
  unsupervised: because('dangerous', phrase('Starts an agent that nothing supervises')),
  tamper: because('dangerous', phrase('Changes Sentinel or answers in your place')),
};

export type Effect = keyof typeof effects;

export const doubts = {
  syntax: phrase('The command could not be parsed'),
  size: phrase('The command is over 1 MB'),
  complexity: phrase('The command is too complex to check'),
};
