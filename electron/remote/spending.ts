import { z } from 'zod';

export const spending = z.object({ usd: z.number(), workedMs: z.number(), handoffs: z.number() });
