import { phrase } from '../phrase';
import type { Inquiry } from './inquiry';
import { matchesWildcard, programName, words } from './text';
import type { Span, UserRule } from './types';

/** Adds a finding for each rule that matches the start of `argv`, which is a command or an MCP tool's name alone. */
export function applyRules(inquiry: Inquiry, rules: UserRule[], argv: string[], span?: Span): void {
  for (const rule of rules) {
    const [program, ...args] = words(rule.match);
    if (!program || !matchesWildcard(programName(program), programName(argv[0] ?? ''))) continue;
    const pattern = args.join(' ').replace(/(^| )\*$/, '');
    if (pattern && !matchesWildcard(`${pattern} *`, `${argv.slice(1).join(' ')} `)) continue;
    inquiry.add(
      rule,
      { category: rule.category, reason: phrase('Matches your rule “{{match}}”', { match: rule.match }) },
      span,
    );
  }
}
