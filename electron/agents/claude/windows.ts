import type { Env } from '../../system/environment';

/** Claude Code compacts here on models with a larger window, unless the user has set another. */
const defaultCompactionWindow = 400_000;

const providers = ['BEDROCK', 'VERTEX', 'FOUNDRY'].map((name) => `CLAUDE_CODE_USE_${name}`);
const isOn = (value = ''): boolean => /^(1|true|yes|on)$/i.test(value.trim());

/** Context windows that were read from the pinned client, by model family. `env` is the client's. */
export function modelWindow(model: string, env: Env = {}): number | undefined {
  const size = fullWindow(model, env);
  return size && isOn(env.CLAUDE_CODE_DISABLE_1M_CONTEXT) ? 200_000 : size;
}

function fullWindow(model: string, env: Env): number | undefined {
  if (/^(default|opus|sonnet|haiku|fable)$/.test(model)) {
    const pinned = env[`ANTHROPIC_DEFAULT_${model.toUpperCase()}_MODEL`];
    if (pinned) return fullWindow(pinned, {});
    // A provider's alias can stand for an older model.
    return providers.some((name) => isOn(env[name])) ? undefined : 1_000_000;
  }
  if (/\[1m\]$|claude-(opus-4-[89]|[a-z]+-5)/.test(model)) return 1_000_000;
  return /claude-(opus|sonnet|haiku)-4/.test(model) ? 200_000 : undefined;
}

export const defaultUsableWindow = (size: number): number => Math.min(size, defaultCompactionWindow);

/**
 * The status line's percentage is measured against the window at which the client compacts, which it does not name.
 * This is the expected window if that fits the rounded percentage, and otherwise the roundest one that does.
 */
export function usableWindow(size: number, expected: number | undefined, tokens = 0, percent?: number): number {
  const guess = Math.min(expected ?? defaultUsableWindow(size), size);
  if (!percent || !tokens || percent >= 100) return guess;
  const fits = (window: number): boolean => window <= size && Math.abs((tokens / window) * 100 - percent) <= 0.501;
  const estimate = (tokens / percent) * 100;
  const rounded = [100_000, 50_000, 10_000, 1000].map((step) => Math.round(estimate / step) * step);
  return [guess, size, ...rounded].find(fits) ?? guess;
}
