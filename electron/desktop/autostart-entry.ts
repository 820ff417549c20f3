/** The desktop entry format escapes twice, for the quoted argument and for the value, and `%` starts a field code. */
function quoted(argument: string): string {
  const inQuotes = argument.replaceAll(/["`$\\]/g, '\\$&');
  return `"${inQuotes.replaceAll('\\', '\\\\').replaceAll('\n', '\\n').replaceAll('%', '%%')}"`;
}

export const autostartEntry = (command: readonly string[]): string =>
  ['[Desktop Entry]', 'Type=Application', 'Name=Sentinel', `Exec=${command.map(quoted).join(' ')}`, ''].join('\n');
