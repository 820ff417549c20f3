import type { ToolAction } from '../run/agent/tool-call';
import { Call } from './call';
import type { Category, Verdict } from './categories';
import { dispatch } from './dispatch';
import { plainFindings } from './fallback';
import { Inquiry, TooComplex } from './inquiry';
import { judgeMcp } from './mcp';
import { doubts } from './reasons';
import { startingScope } from './scope';
import { UNKNOWN } from './text';
import { readers } from './tools/shells';
import type { Classification, Finding, Place, UserRule } from './types';
import { applyRules } from './user-rules';

export type { Classification, Disk, Finding, Need, Place, SimpleCommand, Target, UserRule } from './types';

const LONGEST_COMMAND = 1024 * 1024;

const lookingKinds = new Set<ToolAction['kind']>(['read', 'search', 'web', 'question']);

/** Says what a tool call would do, without running or reading anything. Never throws. */
export function classify(action: ToolAction, place: Place, rules: UserRule[] = []): Classification {
  const command = action.kind === 'shell' ? action.command : '';
  const nothing = { findings: [], work: { heavy: false, server: false }, needs: [], readOnly: false };
  if (command.length > LONGEST_COMMAND) return { ...nothing, unclear: doubts.size };
  let inquiry: Inquiry | undefined;
  try {
    inquiry = new Inquiry(place, command.length, (call) => {
      applyRules(call.inquiry, rules, [call.program, ...call.args], call.span);
      return dispatch(call);
    });
    judge(action, place, rules, inquiry);
    return inquiry.conclusion();
  } catch (error) {
    const unclear = error instanceof TooComplex ? doubts.complexity : doubts.syntax;
    if (inquiry) inquiry.unclear = unclear;
    const soFar = inquiry?.conclusion() ?? nothing;
    return { ...soFar, findings: [...soFar.findings, ...plainFindings(command)], unclear };
  }
}

function judge(action: ToolAction, place: Place, rules: UserRule[], inquiry: Inquiry): void {
  const { territory } = inquiry;
  const scope = startingScope(
    place,
    territory.resolve('/', place.cwd),
    action.kind === 'shell' ? action.dialect : 'bash',
  );
  const call = new Call({ inquiry, scope, stdin: UNKNOWN });
  const expanded = (path: string) => path.replace(/^~(?=[\\/])/, () => place.home);
  inquiry.readOnly = action.kind === 'shell' ? action.dialect === 'bash' : lookingKinds.has(action.kind);
  switch (action.kind) {
    case 'shell':
      readers[action.dialect](action.command.replace(/^\uFEFF/, ' '), { inquiry, scope, stdin: UNKNOWN });
      break;
    case 'edit':
      for (const path of action.paths) {
        if (action.replaces) call.replace(expanded(path));
        else call.write(expanded(path));
      }
      break;
    case 'read':
    case 'search':
      if (action.paths?.some((path) => call.isSecret(territory.real(call.resolve(expanded(path))))))
        call.flag('readSecret');
      break;
    case 'other':
      if (action.effect) call.flag(action.effect);
      break;
    case 'web':
      call.flag('network');
      break;
    case 'mcp':
      applyRules(inquiry, rules, [`mcp__${action.server}__${action.tool}`]);
      judgeMcp(call, action.server, action.tool, action.input);
      break;
    default:
  }
}

/** Among findings with the same verdict, the one the user most needs to hear about comes first. */
const gravestFirst: Category[] = [
  'dangerous',
  'rewrite',
  'deploy',
  'push',
  'delete',
  'edit-outside',
  'install',
  'download',
  'commit',
  'edit',
  'network',
];

/** The strictest verdict of the call's parts. A call that is unclear asks, unless a part of it is denied. */
export function verdictOf(
  { findings, unclear }: Classification,
  verdicts: Record<Category, Verdict>,
): { verdict: Verdict; deciding?: Finding } {
  const ranked = findings.toSorted((a, b) => gravestFirst.indexOf(a.category) - gravestFirst.indexOf(b.category));
  for (const verdict of ['deny', 'ask'] as const) {
    const deciding = ranked.find(({ category }) => verdicts[category] === verdict);
    if (deciding) return { verdict, deciding };
  }
  return { verdict: unclear ? 'ask' : 'default' };
}
