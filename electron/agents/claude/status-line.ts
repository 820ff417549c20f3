import { hour, minute, second } from '@core/format';
import type { AgentEvents, PlanWindow } from '@core/run/agent/events';
import { z } from 'zod';
import { usableWindow } from './windows';

/** A figure of an unexpected shape is unknown, and spoils no other. */
const maybe = <Value>(shape: z.ZodType<Value>) => shape.optional().catch(undefined);
const figure = maybe(z.number().nonnegative());
const epochSeconds = figure.transform((seconds) => seconds && seconds * second);

const planWindow = maybe(
  z
    .object({ used_percentage: z.number(), resets_at: epochSeconds })
    .transform((window): PlanWindow => ({ percent: window.used_percentage, resetsAt: window.resets_at })),
);

export const statusPayload = z.object({
  session_id: z.string(),
  model: maybe(z.object({ id: z.string() })),
  cost: maybe(z.object({ total_cost_usd: figure })),
  context_window: maybe(z.object({ total_input_tokens: figure, context_window_size: figure, used_percentage: figure })),
  prompt_cache: maybe(
    z.object({
      warm: z.boolean(),
      ttl: maybe(z.enum(['5m', '1h'])),
      expires_at: epochSeconds,
      hit_ratio: figure,
      misses: figure,
      last_miss_cause: z.unknown().optional(),
      recache_tokens_if_cold: figure,
    }),
  ),
  rate_limits: maybe(z.object({ five_hour: planWindow, seven_day: planWindow })),
});

export type StatusPayload = z.output<typeof statusPayload>;

export function statusReport(
  payload: StatusPayload,
  expectedWindow: number | undefined,
): AgentEvents['status.reported'] {
  const { context_window: context, prompt_cache: cache, rate_limits: limits } = payload;
  const percent = context?.used_percentage;
  // Before a context's first response the client reports 0 tokens and no percentage.
  const tokens = percent === undefined ? undefined : context?.total_input_tokens || undefined;
  const cause = cache?.last_miss_cause;
  return {
    sessionId: payload.session_id,
    model: payload.model?.id,
    tokens,
    window: context?.context_window_size && usableWindow(context.context_window_size, expectedWindow, tokens, percent),
    cache: cache && {
      warm: cache.warm,
      expiresAt: cache.expires_at,
      ttlMs: cache.ttl && (cache.ttl === '1h' ? hour : 5 * minute),
      hitRatio: cache.hit_ratio,
      tokens: cache.recache_tokens_if_cold,
      misses: cache.misses,
      lastMissCause: cause ? (typeof cause === 'string' ? cause : JSON.stringify(cause)) : undefined,
    },
    plan: limits && { fiveHour: limits.five_hour, weekly: limits.seven_day },
  };
}
