import { expect, it } from 'vitest';
import { commandLine, findExecutable, readVersion } from '../../../electron/system/executables';

const diskWith = (platform, files) => ({
  platform,
  isExecutable: (path) => path in files,
  read: (path) => files[path],
});

it.each([
  ['tool', '/home/私/bin/tool'],
  ['~/bin/tool', '/home/私/bin/tool'],
  [' "/opt/my tools/tool"\n', '/opt/my tools/tool'],
  ['missing', undefined],
])('finds %j', (name, found) => {
  const disk = diskWith('darwin', { tool: '', '/home/私/bin/tool': '', '/opt/my tools/tool': '' });
  expect(findExecutable(name, { HOME: '/home/私', PATH: '.::/usr/bin:~/bin' }, disk)).toBe(found);
});

it('on Windows finds the runnable file, not the shell script beside it', () => {
  const disk = diskWith('win32', { 'C:\\n pm\\tool': '', 'C:\\n pm\\tool.cmd': '' });
  const env = { Path: 'C:\\Windows;"C:\\n pm"', PATHEXT: '.EXE;.CMD' };
  expect(findExecutable('tool', env, disk)).toBe('C:\\n pm\\tool.cmd');
  expect(findExecutable('tool.cmd', env, disk)).toBe('C:\\n pm\\tool.cmd');
});

it('passes text to the program behind a Windows shim, and never through cmd.exe', () => {
  const text = 'say "a" & b\n%PATH%';
  const disk = diskWith('win32', {
    'C:\\npm\\native.cmd': '@ECHO off\r\n"%dp0%\\node_modules\\a\\a.exe"   %*\r\n',
    'C:\\npm\\script.cmd': 'SET "_prog=%dp0%\\node.exe"\r\n"%_prog%"  "%dp0%\\node_modules\\b\\cli.js" %*\r\n',
    'C:\\own.bat': 'tool %*',
  });
  expect(commandLine('C:\\npm\\native.cmd', [text], disk)).toEqual({
    file: 'C:\\npm\\node_modules\\a\\a.exe',
    args: [text],
  });
  expect(commandLine('C:\\npm\\script.cmd', [text], disk)).toEqual({
    file: 'node.exe',
    args: ['C:\\npm\\node_modules\\b\\cli.js', text],
  });
  expect(commandLine('C:\\own.bat', ['--version'], disk).args).toEqual([
    '/d',
    '/c',
    'call',
    'C:\\own.bat',
    '--version',
  ]);
  expect(() => commandLine('C:\\own.bat', [text], disk)).toThrow('batch file');
});

it('reads a version, or nothing', async () => {
  expect(await readVersion(process.execPath, {})).toBe(process.versions.node);
  expect(await readVersion('/no/such/program', {})).toBeUndefined();
});
