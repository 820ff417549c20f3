import { second } from '@core/format';
import { phrase } from '@core/phrase';
import type { PermissionMode } from '@core/run/permission-mode/feature';
import { permissionModes } from '@core/run/process/feature';
import { z } from 'zod';
import type { RunHandle } from '../../host/run-handle';
import { namedMode } from './arguments';
import type { Meter } from './meter';
import { usableWindow } from './windows';

/** The status line follows a response by a fraction of a second. */
const statusWithin = 10 * second;

const transcriptPace = 500;

const hookFacts = z.object({
  hook_event_name: z.string(),
  session_id: z.string(),
  agent_id: z.string().optional(),
  model: z.string().optional().catch(undefined),
  permission_mode: z
    .preprocess((mode) => (mode === 'default' ? 'manual' : mode), z.enum(permissionModes))
    .optional()
    .catch(undefined),
  context_window: z.object({ context_window_size: z.number().positive() }).optional().catch(undefined),
});

const footers: Record<string, PermissionMode> = {
  'manual mode': 'manual',
  'accept edits': 'acceptEdits',
  'plan mode': 'plan',
  'auto mode': 'auto',
  "don't ask": 'dontAsk',
  'bypass permissions': 'bypassPermissions',
};

/** Only the screen's last words count: anything above them may be the model's, or a draft. */
export function modeInFooter(lines: string[]): PermissionMode | undefined {
  const footer = lines.findLast((line) => line.trim()) ?? '';
  return footers[/^\s*(?:⏸|⏵⏵) ([a-z' ]+?) on\b/.exec(footer)?.[1] ?? ''];
}

/** Sees whether a launch is what Sentinel asked for: in which permission mode, and with whose status line. */
export class LaunchWatch {
  readonly #run: RunHandle;
  readonly #meter: Meter;
  readonly #configuredWindow?: number;
  readonly #asked?: string;
  #last?: { mode?: PermissionMode; at: number };
  #hasStatus = false;
  #hasWarned = false;
  #isClosed = false;
  #statusDue?: NodeJS.Timeout;

  constructor(run: RunHandle, meter: Meter, configuredWindow: number | undefined) {
    this.#run = run;
    this.#meter = meter;
    this.#configuredWindow = configuredWindow;
    this.#asked = run.state.permissionMode.wanted ?? namedMode(run.state.process.options);
  }

  hook(body: unknown): void {
    const facts = hookFacts.safeParse(body).data;
    // A subagent can have a mode and a model of its own.
    if (!facts || facts.agent_id) return;
    const { session_id: sessionId, model, permission_mode: mode, context_window: context } = facts;
    this.#last ??= { at: Date.now() };
    if (mode) this.#report(mode, this.#wasChosen(mode));
    if (this.#hasStatus || !context) return;
    const window = usableWindow(context.context_window_size, this.#configuredWindow);
    if (window !== this.#run.state.usage.window)
      this.#run.dispatch({ type: 'status.reported', sessionId, model, window });
    if (facts.hook_event_name === 'Stop') this.#awaitStatus();
  }

  /** Shift+Tab fires no hook, but it runs the status line. */
  async status(): Promise<void> {
    this.#hasStatus = true;
    clearInterval(this.#statusDue);
    const mode = modeInFooter((await this.#run.terminal?.screen())?.lines ?? []);
    // As the client starts, the footer can name a mode that it then finds to be unavailable.
    if (!mode || this.#isClosed) return;
    if (this.#wasChosen(mode) || this.#run.state.permissionMode.seen) this.#report(mode, true);
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#statusDue);
  }

  #wasChosen(mode: PermissionMode): boolean {
    const last = this.#last;
    if (last?.mode === mode) return false;
    this.#last = { mode, at: Date.now() };
    return last !== undefined && (this.#run.terminal?.lastTypedAt ?? 0) > last.at;
  }

  #report(mode: PermissionMode, isChosen: boolean): void {
    if (mode !== this.#run.state.permissionMode.seen)
      this.#run.dispatch({ type: 'mode.reported', mode, asked: this.#asked, isChosen });
  }

  /** A turn's last response reaches the transcript after Stop, and without a status line nothing else would read it. */
  #awaitStatus(): void {
    const deadline = Date.now() + statusWithin;
    clearInterval(this.#statusDue);
    this.#statusDue = setInterval(() => {
      this.#meter.catchUp();
      if (Date.now() < deadline) return;
      clearInterval(this.#statusDue);
      this.#warnOfNoStatus();
    }, transcriptPace);
  }

  #warnOfNoStatus(): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const text = phrase(
      "Sentinel's status line does not run, perhaps by your organisation's policy. Plan usage is unknown.",
    );
    this.#run.dispatch({ type: 'notice.raise', kind: 'warning', text });
  }
}
