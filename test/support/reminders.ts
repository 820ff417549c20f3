/** A fresh context is reminded of what the user has said, which is no second delivery of it. */
export const withoutReminders = (text: string): string =>
  text.replace(/(The work began with this request|The user said this since)[^]*?(?=<notes)/, '');
