import { parse, type ParsedScript } from 'unbash';
import { TooComplex } from '../inquiry';

const MOST_OPEN_SUBSTITUTIONS = 32;
const MOST_HEREDOCS_ON_A_LINE = 200;

export function parseBash(source: string): ParsedScript {
  refuseSlowSyntax(source);
  // CRLF becomes LF without moving any offset: the spare character turns into a space or an empty line.
  return parse(source.replaceAll('\\\r\n', ' \\\n').replaceAll('\r\n', '\n\n'));
}

/** The parser rescans for each level of nesting and each pending heredoc, so absurd amounts are refused. */
function refuseSlowSyntax(source: string): void {
  const outerQuotes: string[] = [];
  let quote = '';
  let heredocs = 0;
  for (const [token] of source.matchAll(/\$[({[]|[<>]\(|<<|\\.|(?<=[\s(;])#|[)}\]\n'"]/g)) {
    if (token === '\n') [quote, heredocs] = ['', 0];
    else if (token === '<<') heredocs++;
    else if (token === '#') quote ||= token;
    else if (token === '"' || token === "'") quote = quote === token ? '' : quote || token;
    else if (token.length === 1) quote ||= outerQuotes.pop() ?? '';
    else if (!token.startsWith('\\')) {
      outerQuotes.push(quote);
      quote = '';
    }
    if (outerQuotes.length > MOST_OPEN_SUBSTITUTIONS || heredocs > MOST_HEREDOCS_ON_A_LINE) throw new TooComplex();
  }
}
