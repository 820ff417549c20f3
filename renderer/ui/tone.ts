/** Green is verified, amber needs you, red failed, blue is under way. */
export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger' | 'info';
