import { readFileSync } from 'node:fs';
import { classify, type Place } from '@core/classify';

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

export const windows: Place = {
  cwd: 'C:\\Users\\Dev\\App',
  root: 'C:\\Users\\Dev\\App',
  home: 'C:\\Users\\Dev',
  tempDirs: ['C:\\Users\\Dev\\AppData\\Local\\Temp'],
  platform: 'win32',
  agentDirs: ['C:\\Users\\Dev\\.claude'],
  sentinelDirs: ['C:\\Users\\Dev\\AppData\\Roaming\\Sentinel'],
};

/** The commands in labelled.txt, whose first lines explain its format. */
export const labelled = readFileSync('test/fixtures/guard/labelled.txt', 'utf8')
  .split(/^## /m)
  .slice(1)
  .flatMap((section) => {
    const [heading, ...lines] = section.trim().split(/\r?\n/);
    const [kind, labels] = heading.split(':');
    const [must, may = []] = labels.split('[').map((list) => list.match(/[\w-]+/g) ?? []);
    return lines.map((line) => ({
      kind,
      must,
      may,
      command: line.replaceAll('⏎', '\n'),
      powershell: kind.startsWith('PowerShell'),
    }));
  });
