import { appendFileSync } from 'node:fs';
import { alternate, closeWindows, row, standInRun, timed, withRig } from './rig';

const response = (id) =>
  `${JSON.stringify({ type: 'assistant', message: { id: `m${id}`, model: 'm', content: 'x'.repeat(900), usage: { input_tokens: 20_000 + (id % 1000) } } })}\n`;

async function eventTimer({ sandbox, sentinel }, megabytes) {
  const path = sandbox.write(`${megabytes}.jsonl`, response(0).repeat(megabytes * 1000));
  const { hook } = await standInRun(sentinel, sandbox.project());
  await hook('SessionStart', { source: 'resume', transcript_path: path });
  let id = 0;
  return () => {
    appendFileSync(path, response(++id));
    return timed(() => hook('PostToolBatch', { tool_calls: [] }));
  };
}

/** With no bridge, each response is read from the transcript. */
export const transcript = () =>
  withRig(async (rig) => {
    await rig.sentinel.launch({ args: ['--background'] });
    const contenders = [await eventTimer(rig, 200), await eventTimer(rig, 20)];
    await closeWindows(rig.sentinel.app);
    return [
      row('An event with a 200 MB transcript; with 20 MB', 'ms', ...(await alternate(1000, contenders)), {
        atMost: 1.2,
      }),
    ];
  });
