import { type Phrase, phrase } from '../../phrase';
import type { Grant } from '../../run/calls/verdicts';

export const grantNames: Record<Grant, Phrase> = {
  install: phrase('installs'),
  network: phrase('network use'),
  download: phrase('downloads'),
  edit: phrase('edits'),
  'edit-outside': phrase('edits outside the project'),
  delete: phrase('deletions'),
  commit: phrase('commits'),
  push: phrase('pushes'),
  rewrite: phrase('discarding git work'),
  deploy: phrase('deploys'),
  dangerous: phrase('dangerous commands'),
  subagent: phrase('subagents'),
};
