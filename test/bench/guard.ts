import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { classify } from '@core/classify';
import { placeOf } from '../../electron/agents/place';
import { alternate, closeWindows, row, standInRun, timed, withRig } from './rig';

const safetyNet = join(import.meta.dirname, '../../node_modules/.bin/cc-safety-net');
// Text for the two classifiers; nothing runs them.
const commands = [
  'npm test -- --run | tail -20',
  'git add -A && git commit -m "Fix the lamp"',
  'cd src && git reset --hard HEAD~1',
];

function classifying(kilobytes) {
  const piece = 'git status --short && grep -rn "lamp" src | sort > /tmp/found.txt; ';
  const action = {
    kind: 'shell',
    dialect: 'bash',
    command: piece.repeat((kilobytes * 1000) / piece.length),
    background: false,
  };
  const place = {
    ...placeOf('/home/dev/app', { HOME: '/home/dev' }, '/home/dev/.config/Sentinel'),
    realPath: undefined,
  };
  return async () => ((await timed(() => classify(action, place))) * 1000) / kilobytes;
}

export const guard = () =>
  withRig(async ({ sandbox, sentinel }) => {
    const project = sandbox.project();
    await sentinel.launch({ args: ['--background'] });
    const { hook } = await standInRun(sentinel, project);
    await hook('SessionStart', { source: 'startup', transcript_path: '' });
    await closeWindows(sentinel.app);

    let serial = 0;
    const call = () => ({
      tool_name: 'Bash',
      tool_use_id: `t${++serial}`,
      tool_input: { command: commands[(serial >> 1) % commands.length] },
    });
    const ours = () => timed(() => hook('PreToolUse', call()));
    const input = () => JSON.stringify({ hook_event_name: 'PreToolUse', session_id: 's', cwd: project, ...call() });
    const theirs = () =>
      timed(() =>
        execFileSync(safetyNet, ['hook', '--claude-code'], { input: input(), cwd: project, env: sandbox.env }),
      );
    return [
      row("The guard's round trip; cc-safety-net's hook process", 'ms', ...(await alternate(45, [ours, theirs])), {
        atMost: 0.1,
      }),
      row('Classifying 1 MB; 100 kB', 'µs/kB', ...(await alternate(7, [classifying(1000), classifying(100)])), {
        atMost: 1.5,
      }),
    ];
  });
