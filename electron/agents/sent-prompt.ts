/** The client may wrap, re-indent or trim a prompt, so only its visible characters are compared. */
const essence = (text: string): string => text.replaceAll(/[\s\p{C}]/gu, '');

/** Recognises the prompt that Sentinel sent when a hook reports it. */
export class SentPrompt {
  #expected?: { messageId: string; opening: string };

  expect(messageId: string, text: string): void {
    this.#expected = { messageId, opening: essence(text).slice(0, 200) };
  }

  isExpected(messageId: string): boolean {
    return this.#expected?.messageId === messageId;
  }

  forget(): void {
    this.#expected = undefined;
  }

  /** The id of the message that `prompt` is, once. */
  claim(prompt: string): string | undefined {
    const expected = this.#expected;
    if (!expected || !essence(prompt).includes(expected.opening)) return undefined;
    this.forget();
    return expected.messageId;
  }
}
