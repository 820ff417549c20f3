import { execFileSync } from 'node:child_process';
import { mkdirSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { english } from '@core/phrase';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Listener } from '../../../electron/host/listener';
import { hostFiles, thisBuild } from '../../../electron/remote/build';
import { install } from '../../../electron/remote/install';
import { linkSocket } from '../../../electron/remote/protocol';
import { gatewayCommand, nodeCommand, sshTo } from '../../../electron/remote/ssh';
import { findExecutable } from '../../../electron/system/executables';
import { pretendPlatform } from '../support/platform';
import { scratchFolder } from '../support/scratch';

function script(path, body) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o700 });
  return path;
}

/** An `ssh` that does this, with the command in `$command`. */
function sshThat(body, home = scratchFolder()) {
  script(join(home, 'bin/ssh'), `for command; do :; done\n${body}`);
  return sshTo('box', { HOME: home, SHELL: '/bin/sh', PATH: `${home}/bin:${dirname(process.execPath)}:/usr/bin:/bin` });
}

test('a host gets the terminal of every system, whichever the desktop has', () => {
  const binaries = Object.keys(hostFiles()).flatMap((path) => /node-pty\/prebuilds\/(.*)/.exec(path)?.[1] ?? []);
  expect(binaries.toSorted()).toEqual([
    ...['darwin-arm64', 'darwin-x64'].flatMap((system) => [`${system}/pty.node`, `${system}/spawn-helper`]),
    'linux-arm64/pty.node',
    'linux-x64/pty.node',
  ]);
});

test('a command holds nothing that fish or csh reads inside single quotes', () => {
  for (const command of [nodeCommand(), gatewayCommand('1.0.0-abc', 'attach')])
    expect(/^sh -c '([^']*)' sh[\w .-]*$/.exec(command)[1]).not.toMatch(/[\n!]|\\\\|\\$/);
});

describe.skipIf(process.platform === 'win32')('with a POSIX shell', () => {
  const profiles = {
    bash: ['.profile', 'echo Hello; PATH="$HOME/own:$PATH"'],
    zsh: ['.zshrc', 'echo Hello; PATH="$HOME/own:$PATH"'],
    fish: ['.config/fish/config.fish', 'status is-login; and set PATH $HOME/own $PATH'],
    tcsh: ['.login', 'echo Hello; setenv PATH "$HOME/own:$PATH"'],
  };
  const installed = Object.keys(profiles).filter((name) => findExecutable(name, process.env));

  test.each(installed)("the Node that %s's profile adds is found", (name) => {
    const [home, shell] = [scratchFolder(), findExecutable(name, process.env)];
    script(join(home, 'own/node'), 'echo "own node: $2"');
    script(join(home, profiles[name][0]), profiles[name][1]);
    const env = { HOME: home, SHELL: shell, PATH: '/usr/bin:/bin', LANG: 'C.UTF-8' };
    const printed = execFileSync(shell, ['-c', nodeCommand()], { env, encoding: 'utf8', stdio: 'pipe' });
    expect(printed).toContain(`own node: ${home}/.local/share/sentinel`);
  });

  test('a csh is given -l alone', () => {
    const home = scratchFolder();
    script(join(home, 'own/node'), 'echo own node');
    const SHELL = script(join(home, 'csh'), '[ "$*" = -l ] && PATH="$HOME/own:$PATH" sh');
    const env = { HOME: home, SHELL, PATH: '/usr/bin:/bin' };
    expect(execFileSync('sh', ['-c', nodeCommand()], { env, encoding: 'utf8' })).toBe('own node\n');
  });

  test.each([60, 70, 71])("on macOS the link's socket fits, under a temporary folder of %i bytes", (length) => {
    pretendPlatform('darwin');
    const base = execFileSync('mktemp', ['-d', '/tmp/sn-XXXXXX'], { encoding: 'utf8' }).trim();
    onTestFinished(() => void execFileSync('rm', ['-r', base]));
    mkdirSync(`${base}/`.padEnd(length, 'x'));
    vi.stubEnv('TMPDIR', `${base}/`.padEnd(length, 'x'));
    const listener = new Listener(undefined);
    vi.unstubAllEnvs();
    listener.close();
    expect(Buffer.byteLength(linkSocket(listener.socket))).toBeLessThan(104);
  });

  test("on Windows a jump host's unseen prompt does not hide the cause, which comes with CRLF", async () => {
    pretendPlatform('win32');
    const ssh = sshThat(`(while printf '\\r\\n' >&2; do sleep 0.1; done) >/dev/null &
      printf 'Connection timed out during banner exchange\\r\\n' >&2; exit 255`);
    expect(english((await ssh('true', () => {}).ended).cause)).toBe('Connection timed out during banner exchange');
  });

  test.each([
    ['0.0.1-0123456789ab', true],
    ['999.0.0-0123456789ab', false],
  ])('installing beside %s makes this version the current one: %s', async (other, isCurrent) => {
    const home = scratchFolder();
    const root = join(home, '.local/share/sentinel');
    mkdirSync(join(root, other), { recursive: true });
    symlinkSync(other, join(root, 'current'));
    await install(sshThat('exec sh -c "$command"', home));
    expect(readlinkSync(join(root, 'current'))).toBe(isCurrent ? thisBuild().id : other);
  });
});
