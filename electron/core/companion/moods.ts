export const moods = [
  'idle',
  'thinking',
  'reading',
  'typing',
  'watching',
  'celebrating',
  'dismayed',
  'needs-you',
  'hot',
  'tending',
  'asleep',
  'carrying',
] as const;

export type Mood = (typeof moods)[number];
