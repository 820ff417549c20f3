import { classify, type Place } from '@core/guard/classify';

export const place: Place = {
  cwd: '/home/dev/app',
  root: '/home/dev/app',
  home: '/home/dev',
  tempDirs: ['/tmp'],
  platform: 'posix',
  agentDirs: ['/home/dev/.claude'],
  sentinelDirs: ['/home/dev/.config/sentinel'],
};

export const shell = (command, dialect = 'bash') => ({ kind: 'shell', dialect, command, background: false });

export const categoriesIn = ({ findings }) => [...new Set<string>(findings.map(({ category }) => category))].toSorted();

export const bash = (command) => classify(shell(command), place);
