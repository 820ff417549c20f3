export const categories = [
  'install',
  'network',
  'download',
  'edit',
  'edit-outside',
  'delete',
  'commit',
  'push',
  'rewrite',
  'deploy',
  'dangerous',
] as const;

export type Category = (typeof categories)[number];

/** `default` leaves the call to the agent's own permission flow. */
export type Verdict = 'default' | 'ask' | 'deny';

export const defaultVerdicts: Record<Category, Verdict> = {
  install: 'ask',
  network: 'default',
  download: 'ask',
  edit: 'default',
  'edit-outside': 'ask',
  delete: 'ask',
  commit: 'default',
  push: 'ask',
  rewrite: 'deny',
  deploy: 'ask',
  dangerous: 'deny',
};
