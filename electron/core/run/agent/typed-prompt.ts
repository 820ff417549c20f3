/** Commands, file mentions and images mean something only when they are typed into the client, so these cannot be resent. */
export const needsTheClient = (prompt: string): boolean => /^\s*\/|(^|\s)@\S|\[Image #/.test(prompt);
