import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Site, Task } from '@core/app/tasks/types';
import { excerpt, minute } from '@core/format';
import { mask } from '@core/mask';
import { phrase, Refusal } from '@core/phrase';
import { findExecutable } from '../../system/executables';
import type { Desk } from './desk';
import { headRef, type Repository } from './repository';
import { commitWork } from './worktree';

async function remoteOf(repository: Repository, { target, project }: Task): Promise<string> {
  const remotes = (await repository.run(['remote'])).split('\n').filter(Boolean);
  const configured = (key: string) => repository.run(['config', key], { accept: [1] });
  const preferred = [await configured('remote.pushDefault'), await configured(`branch.${target}.remote`), 'origin'];
  const remote = preferred.find((name) => remotes.includes(name)) ?? remotes[0];
  if (!remote) throw new Refusal(phrase('{{project}} has no remote to push to.', { project }));
  return remote;
}

/** Pushes the branch, and opens a pull request with the user's `gh` unless it has one. Resolves to its address. */
export async function publish(desk: Desk, task: Task, site: Site): Promise<string> {
  const repository = desk.repositoryOf(task);
  const env = await desk.environmentOf(task);
  const gh = findExecutable('gh', env);
  if (!gh) throw new Refusal(phrase('{{program}} was not found.', { program: 'gh' }));
  const first = desk.backlog.tasks.find(({ id, stage }) => id === task.after && stage !== 'merged');
  if (first && !first.pullRequest) {
    throw new Refusal(
      phrase('{{id}} builds on {{first}}. Open its pull request first.', { id: task.id, first: first.id }),
    );
  }
  const remote = await remoteOf(repository, task);
  await commitWork(repository, task, site);
  // With the user's hooks, from their own checkout: Git LFS uploads in one.
  const push = { config: {}, env: { GIT_TERMINAL_PROMPT: '0' }, timeout: 10 * minute };
  await repository.run(['push', '--quiet', remote, `${headRef(site.branch)}:${headRef(site.branch)}`], push);
  if (task.pullRequest) return task.pullRequest;

  const base = first?.site?.branch ?? task.target;
  const fields = [`--head=${site.branch}`, `--base=${base}`, `--title=${task.title}`, `--body=${mask(task.text)}`];
  const options = { cwd: task.checkout, env: { ...env, GH_PROMPT_DISABLED: '1' }, timeout: minute };
  const output = await promisify(execFile)(gh, ['pr', 'create', ...fields], options).then(
    ({ stdout }) => stdout,
    ({ stderr }: { stderr: string }) => {
      if (stderr.includes('already exists')) return stderr;
      throw new Refusal(phrase('The branch is pushed, but gh failed: {{cause}}', { cause: excerpt(stderr, 400) }));
    },
  );
  const url = output.match(/https?:\/\/\S+/g)?.at(-1) ?? output.trim();
  desk.apply(task.id, { type: 'published', url });
  return url;
}
