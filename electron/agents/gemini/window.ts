/** Neither hooks nor transcripts name the window. Gemini CLI itself assumes this one for all Gemini models. */
export const geminiWindow = (model: string): number | undefined => (/^\s*gemini/i.test(model) ? 1_048_576 : undefined);
