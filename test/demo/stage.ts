import { EventEmitter, once } from 'node:events';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, findApp } from '../../electron/cli/connection';
import { Sandbox, ScriptedModel, Sentinel, until, wholeText } from '../support';
import { Actor } from './actor';
import { storePastRuns } from './past-runs';
import { bakery } from './projects/bakery';
import { handbook } from './projects/handbook';
import { ledger } from './projects/ledger';
import { trailmap } from './projects/trailmap';

/** The last one's window opens on top. */
const projects = [handbook, trailmap, ledger];
const settings = {
  away: 'on',
  'ui.theme': 'dark',
  'load.level': 'high',
  'cache.keepWarm': 'true',
  'autopilot.threshold': '60%',
};
const check = 'node --test';
const clientSettings = { autoCompactWindow: 200_000, spinnerTipsEnabled: false };
const launchArgs = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash(node:*),Bash(git:*),Agent'];
const lookEveryMs = 400;
const patienceMs = 15_000;

/** The app in its sandbox, with a run in each project. It emits `entry` for each line of their journals. */
export class Stage extends EventEmitter {
  /** By project name: its `folder` and `actor`, then its run's `id`, latest `view` and journal `entries`. */
  runs = {};
  /** The backlog, as last seen. */
  tasks = [];
  closed = once(this, 'closed');
  #launching;
  #bakery;

  static async build() {
    return new Stage(await ScriptedModel.start({ keepBodies: false }));
  }

  constructor(model) {
    super();
    this.setMaxListeners(0);
    this.model = model;
    this.sandbox = new Sandbox(model.url);
    this.sentinel = new Sentinel(this.sandbox);
    // Unlike `sentinel.value`, this works when the viewer has closed every window.
    this.call = connect(this.sandbox.sentinelHome);
  }

  async open() {
    this.#furnish();
    this.#launching = this.#launch();
    await this.#launching;
    for (const [key, value] of Object.entries(settings)) await this.call('settings.set', { key, value });
    await this.sentinel.value('welcome.done');
    for (const project of [this.runs.ledger.folder, this.runs.handbook.folder, this.#bakery]) {
      await this.call('settings.set', { key: 'verify.command', value: check, project });
    }
    // So that it also runs on a machine without a sandbox.
    await this.call('settings.set', { key: 'permit.commands', value: check, project: this.#bakery });
    for (const { name, prompt, model } of projects) {
      const run = this.runs[name];
      run.id = await this.call('run.open', { folder: run.folder, prompt, model, args: launchArgs });
    }
    await this.call('task.import', { project: this.#bakery, list: bakery.tasks.map(({ item }) => item).join('\n') });
    void this.#follow();
  }

  /** Resolves once `probe` holds, which is never if the viewer has steered the run elsewhere. */
  async when(probe) {
    do await once(this, 'looked');
    while (!probe());
  }

  show(name, run, intent) {
    return this.call('window.show', { name, runId: run?.id, intent });
  }

  showInHome(section, run, query) {
    return this.call('window.show', { name: 'home', route: { section, runId: run?.id, query } });
  }

  async diagnostics() {
    const screens = Object.values(this.runs).map(({ id }) => id && this.sentinel.screen(id).catch(String));
    const all = Promise.all([...screens, this.sentinel.diagnostics()]).then((parts) => parts.join('\n'), String);
    return Promise.race([all, sleep(patienceMs, 'The app does not answer.')]);
  }

  async strike() {
    // Off Linux the sandbox cannot find its processes, so the app must end them itself.
    await this.#launching
      ?.then(() => Promise.race([this.call('app.quit', { force: true }).then(() => this.closed), sleep(patienceMs)]))
      .catch(() => {});
    await this.sentinel.dispose();
    await this.sandbox.dispose();
    this.model.close();
  }

  #furnish() {
    const { sandbox, model } = this;
    this.sandbox.write('home/.claude/settings.json', JSON.stringify(clientSettings));
    // For the sessions that the viewer starts.
    model.route = new Actor({ scenes: [] }).answer;
    for (const project of projects) {
      const { name, files } = project;
      // Under the home folder, where paths read `~/code/…`.
      const folder = sandbox.project(join('..', 'home', 'code', name), files);
      const remote = join(sandbox.home, 'remotes', `${name}.git`);
      sandbox.git(folder, 'clone', '--bare', '.', remote);
      sandbox.git(folder, 'remote', 'add', 'origin', remote);
      const actor = new Actor(project, folder);
      model.project(folder).route = actor.answer;
      this.runs[name] = { name, folder, actor, entries: [], next: 0 };
    }
    storePastRuns(sandbox.sentinelHome, this.runs);
    this.#furnishBakery();
  }

  #furnishBakery() {
    const { sandbox, model } = this;
    this.#bakery = sandbox.project(join('..', 'home', 'code', bakery.name), bakery.files);
    const actors = new Map();
    model.project(join(sandbox.home, 'sentinel-worktrees')).route = (request) => {
      const task = bakery.tasks.find(({ prompt }) => wholeText(request).includes(`The task:\n\n${prompt}`));
      if (task && !actors.has(task)) actors.set(task, new Actor(task, request.cwd));
      return actors.get(task)?.answer(request);
    };
  }

  async #launch() {
    // With another HOME, X11 would not find the viewer's cookie, nor macOS a keychain.
    const env = { SENTINEL_DEMO: '1', XAUTHORITY: process.env.XAUTHORITY ?? join(homedir(), '.Xauthority') };
    const app = await this.sentinel.launch({ env, args: ['--use-mock-keychain'] });
    app.process().once('exit', () => this.emit('closed'));
    await until(() => findApp(this.sandbox.sentinelHome), 'the app to listen');
  }

  async #follow() {
    for (;;) {
      // The viewer may have dismissed or deleted a run.
      for (const run of Object.values(this.runs)) await this.#look(run).catch(() => {});
      this.tasks = await this.call('task.list', {}).catch(() => this.tasks);
      this.emit('looked');
      await sleep(lookEveryMs);
    }
  }

  async #look(run) {
    const view = await this.call('run.view', { runId: run.id });
    const { entries, next } = await this.call('journal.read', { runId: run.id, from: run.next });
    Object.assign(run, { view, next });
    run.entries.push(...entries);
    for (const entry of entries) this.emit('entry', run, entry);
  }
}
