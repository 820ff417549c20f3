import type { Ledger } from '@core/app/phone/ledger';
import type { Pairing } from '@core/app/phone/types';
import { z } from 'zod';

/** The guard looks hardest at a name with "token" in it: it follows links to it, and knows it without its folder. */
export const storedName = 'phone-tokens';

export interface Paired {
  pairing: Pairing;
  ledger: Ledger;
}

const times = z.array(z.number());

const message = z.object({
  id: z.string(),
  kind: z.enum(['question', 'digest', 'receipt', 'news']),
  delivery: z.enum(['due', 'unsure', 'sent']),
  keys: z.array(z.string()),
  buttons: z.array(z.object({ token: z.string(), option: z.string() })),
  note: z.object({ title: z.string(), body: z.string() }).optional(),
});

const setback = z.object({
  failure: z.object({
    kind: z.enum(['unreachable', 'busy', 'refused']),
    cause: z.object({ text: z.string(), values: z.record(z.string(), z.string()).optional() }),
    retryAfter: z.number().optional(),
  }),
  count: z.number(),
  since: z.number(),
  lastAt: z.number(),
});

export const stored: z.ZodType<{ paired?: Paired }> = z.object({
  paired: z
    .object({
      pairing: z.object({
        server: z.string(),
        topic: z.string(),
        replyTopic: z.string(),
        accessToken: z.string().optional(),
        buttonsSignIn: z.boolean().optional(),
      }),
      ledger: z.object({
        messages: z.array(message),
        gatheringSince: z.number().optional(),
        singledOut: times,
        rangAt: z.number().optional(),
        invitedAt: z.number().optional(),
        lastTap: z.string().optional(),
        pace: z.object({ requests: times, posts: times, setback: setback.optional() }),
      }),
    })
    .optional(),
});
