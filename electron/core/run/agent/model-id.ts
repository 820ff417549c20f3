/** A model's id without what a provider, a date or a window's size adds to it. */
export const bareId = (model: string): string =>
  model
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/^.*(\/|anthropic\.)/, '')
    .replace(/([-@]\d{8})?(-v\d+(:\d+)?)?(\[1m\])?$/, '')
    .replaceAll('.', '-');
