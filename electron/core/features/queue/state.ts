export const timings = ['next', 'turn', 'milestone', 'context'] as const;
export type Timing = (typeof timings)[number];

export interface Mission {
  id: string;
  text: string;
  when: Timing;
  addedAt: number;
  /** The step that a `milestone` item waits for. */
  milestone?: string;
  /** For a `context` item: the queue has asked for a fresh context, or one has come. */
  context?: 'asked' | 'fresh';
  /** The user pressed Send now. */
  rushed?: boolean;
  /** It was handed over once, and the agent exited before reading it. */
  returned?: boolean;
}

export interface Queue {
  items: Mission[];
  /** Handed over, and kept until the model has answered, in case an exit loses it. */
  handed?: Mission;
  /** How the turn ended that stopped the queue. */
  stopped?: 'interrupted' | 'failed';
}
