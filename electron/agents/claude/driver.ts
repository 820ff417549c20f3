import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { second } from '@core/format';
import { phrase } from '@core/phrase';
import { asPlainText } from '@core/prompts/turn';
import { mayAddTools, mayLoadBridge } from '@core/run/process/refusals';
import { isClearing } from '@core/run/renewal/selectors';
import { type Exchange, type Grant, modChannel } from '../../host/listener';
import type { Env } from '../../system/environment';
import type { AgentDriver, LaunchSite } from '../agent';
import { answerMcp } from '../mcp';
import { SentPrompt } from '../sent-prompt';
import { Typist } from '../typist';
import { clientArguments, takeOption } from './arguments';
import { answerSlashCommand, noteOtherMods } from './bridge/commands';
import { HookRelay } from './bridge/relay';
import { BridgeServer } from './bridge/server';
import { GoalSetter, openGoal } from './goal';
import type { AnswerHook } from './hooks';
import { writeLaunchFiles } from './launch-files';
import { LaunchWatch } from './launch-watch';
import { closingMenus } from './menus';
import { Meter } from './meter';
import { observeHooks } from './observer';
import { withPermit } from './permit-hooks';
import { readPromptBox, stashKey } from './prompt-box';
import { ClaudeSandbox } from './sandbox';
import { givenSettings, savedSettings } from './user-settings';
import { runStatusLine } from './user-status-line';
import { followSession, isTranscriptKept } from './whereabouts';

const toolsListedWithin = 5 * second;
const toolsRegisteredWithin = 200;
/** Sentinel asks about a costly resume itself, and can answer for a user who is away. */
const withoutResumeMenu = { CLAUDE_CODE_RESUME_TOKEN_THRESHOLD: '1000000000' };

/** One launch of Claude Code: it observes with hooks, and acts with the bridge or, failing that, by typing. */
export class ClaudeDriver implements AgentDriver {
  readonly args: string[];
  readonly env: Env;
  readonly #site: LaunchSite;
  readonly #grants: Grant[];
  readonly #bridge?: BridgeServer;
  readonly #meter: Meter;
  readonly #watch: LaunchWatch;
  readonly #typist: Typist;
  readonly #sent = new SentPrompt();
  readonly #goal = new GoalSetter();
  readonly #followSession: (body: unknown) => void;
  readonly #answerHook: AnswerHook;
  readonly #relay: HookRelay;
  readonly #userStatusLine?: string;
  #markListed = (): void => undefined;
  readonly #listed = new Promise<void>((resolve) => (this.#markListed = resolve));
  #ready?: Promise<unknown>;
  #isClosed = false;

  static async prepare(site: LaunchSite): Promise<ClaudeDriver> {
    return new ClaudeDriver(site, await ClaudeSandbox.for(site));
  }

  constructor(site: LaunchSite, sandbox?: ClaudeSandbox) {
    const { host, run, request, cwd, env } = site;
    const { options, root } = run.state.process;
    const { rest: args, value } = takeOption(options.args, ['--settings']);
    const [given, saved] = [givenSettings(value, run.state.project), savedSettings(cwd, env)];
    this.#site = site;
    this.#userStatusLine = (given.statusLine ?? saved.statusLine)?.command;
    this.#meter = new Meter(run, given.autoCompactWindow ?? saved.autoCompactWindow);
    this.#watch = new LaunchWatch(run, this.#meter, given.autoCompactWindow ?? saved.autoCompactWindow);
    this.#typist = new Typist(run, { readPromptBox, stashKey });
    this.#followSession = followSession(site, this.#meter);
    const observe = withPermit(site, given, sandbox, (seen) => observeHooks(seen, this.#meter, this.#sent, this.#goal));
    this.#answerHook = (hook, caller) => {
      this.#watch.hook(hook);
      this.#followSession(hook);
      return observe(hook, caller);
    };
    this.#relay = new HookRelay(this.#answerHook, (figures) => this.#meter.figures(figures));
    this.env = { ...withoutResumeMenu, ...sandbox?.env };

    const bridge = run.settings['bridge.enabled'] && mayLoadBridge(run.state) ? new BridgeServer() : undefined;
    this.#bridge = bridge?.on('connected', (connected) => run.dispatch({ type: 'bridge.changed', connected }));
    const hookGrant = host.listener.grant('loopback', (exchange) => this.#fromClient(exchange));
    const bridgeGrant = bridge && host.listener.grant(modChannel(), (exchange) => this.#fromBridge(bridge, exchange));
    this.#grants = bridgeGrant ? [hookGrant, bridgeGrant] : [hookGrant];

    const { 'policy.frontier': frontier, 'policy.effort': effort } = run.settings;
    this.args = [
      ...clientArguments({
        options,
        args,
        isFirst: root === undefined && !run.state.process.seeksTrust,
        mode: run.state.permissionMode.wanted,
        runId: run.id,
        model: request.model,
        resume: request.resume && isTranscriptKept(request.resume.transcript) ? request.resume.sessionId : undefined,
        isCopyUnsaved: request.resume && !run.state.usage.contexts.some(({ transcript }) => existsSync(transcript)),
        effort: frontier && effort !== 'keep' ? effort : undefined,
      }),
      ...writeLaunchFiles(site, { hooks: hookGrant.token, bridge: bridgeGrant?.token }, given, saved, sandbox),
    ];
  }

  async send(messageId: string, message: string): Promise<void> {
    if (mayAddTools(this.#site.run.state)) await this.#toolsReady();
    await this.#carryGoal();
    await closingMenus(this.#site.run, () => this.#submit(messageId, asPlainText(message)));
  }

  clear(): Promise<void> {
    return this.#changeContext('clear');
  }

  compact(): Promise<void> {
    return this.#changeContext('compact');
  }

  async refreshCache(prompt: string): Promise<void> {
    const result = await this.#bridge?.order('fork', prompt);
    this.#site.run.dispatch({ type: 'cache.refreshed', usage: result?.usage, usd: result?.usd });
  }

  close(): void {
    this.#isClosed = true;
    for (const grant of this.#grants) grant.revoke();
    this.#bridge?.close();
    this.#watch.close();
    this.#meter.close();
  }

  async #submit(messageId: string, text: string): Promise<void> {
    this.#sent.expect(messageId, text);
    const result = await this.#bridge?.order('submit', text);
    const wasSubmitted = result && result.error === undefined && result.dropped === undefined;
    if (wasSubmitted || !this.#sent.isExpected(messageId)) return;
    if (result) this.#site.host.log.error(`The bridge could not submit: ${result.error ?? result.dropped}`);
    if (await this.#typist.submit(text)) return;
    this.#sent.forget();
    this.#site.run.dispatch({ type: 'message.failed', messageId });
  }

  async #command(name: 'clear' | 'compact' | 'goal', args?: string, isWanted?: () => boolean): Promise<boolean> {
    const result = await this.#bridge?.order(name, args);
    if (result && result.error === undefined) return true;
    if (result) this.#site.host.log.error(`The bridge could not run /${name}: ${result.error}`);
    return this.#typist.submit(args ? `/${name} ${args}` : `/${name}`, isWanted);
  }

  async #changeContext(how: 'clear' | 'compact'): Promise<void> {
    const { run } = this.#site;
    const wasGiven = await closingMenus(run, () => this.#command(how, undefined, () => isClearing(run.state)));
    if (!wasGiven) run.dispatch({ type: 'clear.failed' });
  }

  /** A goal belongs to its conversation, so the one that takes over the work is given it again. */
  async #carryGoal(): Promise<void> {
    const { run } = this.#site;
    const { outbox, usage } = run.state;
    if (outbox.sending?.message.purpose !== 'continuation' || usage.contexts.at(-1)?.prompted) return;
    const earlier = usage.contexts.findLast(({ agent, prompted }) => agent === 'claude' && prompted);
    const condition = earlier && (await openGoal(earlier.transcript));
    if (!condition || (await this.#goal.set(() => this.#command('goal', condition)))) return;
    const text = phrase('Your /goal could not be set again in the fresh context.');
    run.dispatch({ type: 'notice.raise', kind: 'warning', text });
  }

  /** SessionStart can come before the client has Sentinel's tools, and a first prompt would then go without them. */
  #toolsReady(): Promise<unknown> {
    return (this.#ready ??= Promise.race([this.#listed, sleep(toolsListedWithin)]));
  }

  async #answerMcp(exchange: Exchange): Promise<void> {
    await answerMcp(this.#site, exchange);
    if (Object(exchange.body).method === 'tools/list') setTimeout(this.#markListed, toolsRegisteredWithin);
  }

  /** A mod that has loaded passes on SessionStart before the settings' own hook runs. */
  async #checkBridge(bridge: BridgeServer, isStart: boolean): Promise<void> {
    const isLost = this.#relay.wasHeard ? await bridge.isGone() : isStart;
    if (isLost && !this.#isClosed) this.#site.run.dispatch({ type: 'bridge.lost' });
  }

  async #fromClient(exchange: Exchange): Promise<unknown> {
    const { path, body, response } = exchange;
    if (path === '/mcp') return this.#answerMcp(exchange);
    if (this.#bridge) {
      const isStart = Object(body).hook_event_name === 'SessionStart';
      void this.#checkBridge(this.#bridge, isStart);
      if (isStart) return {};
    }
    if (path === '/hook') return this.#answerHook(body, response);
    if (path !== '/status') return void response.writeHead(404).end();
    this.#followSession(body);
    this.#meter.status(body);
    await this.#watch.status();
    return this.#userStatusLine ? runStatusLine(this.#userStatusLine, body, this.#site) : '';
  }

  #fromBridge(bridge: BridgeServer, { path, body, response }: Exchange): unknown {
    if (path === '/next') return bridge.next(response);
    if (path === '/result') return bridge.result(body);
    if (path === '/hooks') return this.#relay.take(body, response);
    if (path === '/held') return this.#relay.askAgain(body, response);
    if (path === '/over') return this.#site.run.dispatch({ type: 'turn.over' });
    if (path === '/hello') return noteOtherMods(this.#site, body);
    return path === '/command' ? answerSlashCommand(this.#site, body) : void response.writeHead(404).end();
  }
}
