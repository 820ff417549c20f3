import type { LaunchSite } from '../../agent';

export function noteOtherMods(_site: LaunchSite, _body: unknown): void {}

export const answerSlashCommand = (_site: LaunchSite, _body: unknown): { text: string } => ({
  text: 'Not available yet.',
});
