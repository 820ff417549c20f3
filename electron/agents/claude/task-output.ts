import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { Env } from '../../system/environment';

/** Where Claude Code 2.1.358 keeps what a background task prints. test/e2e/watchdog.spec.ts relies on it. */
export function taskOutputPath(transcript: string, taskId: string, env: Env): string {
  const temp = env.CLAUDE_CODE_TMPDIR ?? (process.platform === 'darwin' ? '/tmp' : (env.TMPDIR ?? tmpdir()));
  const own = process.getuid ? `claude-${process.getuid()}` : 'claude';
  return join(temp, own, basename(dirname(transcript)), basename(transcript, '.jsonl'), 'tasks', `${taskId}.output`);
}
