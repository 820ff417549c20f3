import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Host } from '../../../../electron/host/host';
import { newId } from '../../../../electron/host/run-handle';
import { tasksService } from '../../../../electron/services/tasks/service';
import { verifyService } from '../../../../electron/services/verify';
import { picture } from '../../support/picture';
import { scratchFolder } from '../../support/scratch';

const changesDisk = /^(worktree|update-ref|update-index|add|commit|merge|fetch|checkout) (?!list)/;

/** Real git, a real store and the real core. The agent is a stand-in that runs each `$ command` of its prompt. */
export class Night {
  readonly dir = scratchFolder();
  readonly project = join(this.dir, 'my shop');
  readonly env = { HOME: this.dir, PATH: `${join(this.dir, 'bin')}:/usr/bin:/bin`, GIT_CONFIG_NOSYSTEM: '1' };
  /** Every prompt that reached an agent. */
  readonly heard = [];
  host;
  /** Called after each change that the host makes to the disk. */
  onWrite = () => {};

  constructor(files = {}) {
    mkdirSync(join(this.dir, 'store'));
    appendFileSync(join(this.dir, '.gitconfig'), '[user]\nname = Test\nemail = test@example.invalid\n');
    const all = {
      'check.sh': '! ls bad* 2>/dev/null && ! { test -e left && test -e right; }',
      'a.txt': 'a\n',
      ...files,
    };
    for (const [name, text] of Object.entries(all)) this.write(name, text);
    this.git('init', '--template=', '--initial-branch=main');
    this.git('add', '.');
    this.git('commit', '--message=Start');
    this.start();
    const permitted = { 'verify.command': 'sh check.sh', 'permit.commands': 'sh check.sh\nsh setup.sh' };
    this.host.settings.choose({ ...permitted, 'checkpoints.enabled': false, 'load.level': 'off' });
    onTestFinished(() => this.host.close());
  }

  write(name, text) {
    mkdirSync(dirname(join(this.project, name)), { recursive: true });
    writeFileSync(join(this.project, name), text);
  }

  read = (name) => existsSync(join(this.project, name)) && readFileSync(join(this.project, name), 'utf8');
  git = (...args) =>
    execFileSync('git', args, { cwd: this.project, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trim();
  call = (name, input = {}) => this.host.commands.call(name, input);
  add = (text, more = {}) => this.call('task.add', { project: this.project, text, ...more });
  task = async (id) => (await this.call('task.list')).find((task) => task.id === id);

  async until(id, shape) {
    await expect.poll(() => this.task(id), { timeout: 30_000, interval: 10 }).toMatchObject(shape);
    return this.task(id);
  }

  /** Resolves to the task, once it is ready. */
  ready = async (text, more) => this.until(await this.add(text, more), { state: 'ready' });

  /** All that a kill at this moment would leave. */
  remains = () => JSON.stringify([picture(this.dir), this.heard]);

  /** Keeps what a kill at this moment would leave. The result starts a new host on that, in the same place. */
  freeze() {
    const copy = scratchFolder();
    const heard = [...this.heard];
    cpSync(this.dir, copy, { recursive: true });
    return async () => {
      await this.host.close();
      rmSync(this.dir, { recursive: true });
      renameSync(copy, this.dir);
      this.heard.splice(0, Infinity, ...heard);
      this.start();
    };
  }

  start() {
    const host = new Host(join(this.dir, 'store'), Promise.resolve(this.env));
    const isDead = () => this.host !== host;
    this.host = host;
    this.#makeMortal(host, isDead);
    this.#standInForAgent(host, isDead);
    verifyService(host);
    tasksService(host);
    host.runs.restore();
  }

  #makeMortal({ git, store }, isDead) {
    const bytes = git.bytes.bind(git);
    const never = new Promise(() => {});
    git.bytes = async (folder, args, options) => {
      if (isDead()) return never;
      const output = await bytes(folder, args, options).finally(() => isDead() && never);
      if (changesDisk.test(args.join(' '))) this.onWrite();
      return isDead() ? never : output;
    };
    for (const method of ['document', 'runDocument']) {
      const open = store[method].bind(store);
      store[method] = (...args) => {
        const document = open(...args);
        const save = document.save.bind(document);
        document.save = (value) => {
          if (isDead()) return;
          save(value);
          this.onWrite();
        };
        return document;
      };
    }
  }

  #standInForAgent({ effects }, isDead) {
    const handle = (type, act) => effects.handle(type, (effect, run) => (isDead() ? undefined : act(effect, run)));
    handle('agent.launch', ({ resume }, run) => {
      const [source, cwd] = [resume ? 'resume' : 'startup', run.state.process.root];
      run.dispatch({ type: 'context.started', agent: 'claude', sessionId: run.id, source, cwd, transcript: '/none' });
    });
    handle('agent.stop', (_effect, run) => run.dispatch({ type: 'agent.exited', code: 0, crashed: false }));
    handle('transcript.search', ({ messages }, run) => {
      const missing = messages.filter(({ text }) => !this.heard.includes(text)).map(({ id }) => id);
      run.dispatch({ type: 'transcript.searched', missing });
    });
    handle('agent.send', async ({ messageId, text }, run) => {
      this.heard.push(text);
      for (const [, command] of text.matchAll(/^\$ (.*)$/gm)) {
        execFileSync('sh', ['-c', command], { cwd: run.state.process.root, env: this.env, stdio: 'pipe' });
      }
      await Promise.resolve();
      run.dispatch({ type: 'prompt.submitted', gate: newId(), text, origin: 'sentinel', messageId });
      if (!text.includes('Never stop'))
        run.dispatch({ type: 'turn.ending', gate: newId(), message: 'Done.', background: [] });
    });
  }
}
