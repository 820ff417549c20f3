import type { SyntaxNode } from 'unbash';
import { classify, type Place } from '../../classify';
import { parseBash } from '../../classify/bash/parse';
import type { ToolAction } from '../agent/tool-call';

type Shell = Extract<ToolAction, { kind: 'shell' }>;

/** Each part of a command is classified again, so a longer one is judged by its output alone. */
const longestParsed = 4000;
/** Whether a command is a check does not depend on where it runs. */
const anywhere: Place = {
  cwd: '/',
  root: '/',
  home: '/',
  tempDirs: [],
  platform: 'posix',
  agentDirs: [],
  sentinelDirs: [],
};

/** The summary lines of common test runners, compilers and linters. */
const failureSigns = [
  /\b[1-9]\d{0,6} (failed|failing|failures?|errors?)\b/i,
  /\b(failures|errors|failed)[:=] ?[1-9]|^[#ℹ] fail [1-9]/im,
  /\b(FAIL|FAILED|FAILURE|ELIFECYCLE)\b|^not ok\b|^npm (error|ERR!)|\berror( TS\d+|\[E\d+\])?:|^make.{0,9}: \*\*\*/m,
];
const successSigns = [
  /\b[1-9]\d{0,6} (passed|passing)\b|\b0 (failures|errors)\b/i,
  /^[#ℹ] fail 0$|^OK\b|^PASS$|^ok\s+\S+\s+([\d.]+s|\(cached\))|\bFailures: 0\b|^Passed!/m,
  /BUILD SUCCESS|Build succeeded|[Cc]ompiled successfully|✓ built in|All checks passed|Success: no issues/,
];
// oxlint-disable-next-line no-control-regex
const colours = /\u001B\[[\d;]*m/g;

const mayMask = (command: string): boolean => /[|;\n]/.test(command.trim());

/** Whether the exit code can be 0 although a check in the command failed. */
function masksExitCode(shell: Shell): boolean {
  const source = shell.command;
  if (shell.dialect !== 'bash' || source.length > longestParsed) return mayMask(source);
  const hasPipefail = /\bset -\w*o pipefail\b/.test(source);
  const stopsAtFailure = /\bset -\w*e/.test(source);
  const textOf = ({ pos, end }: SyntaxNode): string => source.slice(pos, end);
  const isCheck = (node: SyntaxNode): boolean =>
    classify({ ...shell, command: textOf(node) }, anywhere).work.check !== undefined;
  const anyPart = (parts: readonly SyntaxNode[], hidden: (index: number, isLast: boolean) => boolean): boolean =>
    parts.some((part, index) => isCheck(part) && (hidden(index, index === parts.length - 1) || masks(part)));

  function masks(node: SyntaxNode): boolean {
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
        return anyPart(node.commands, (_index, isLast) => !isLast && !stopsAtFailure);
      case 'AndOr':
        return anyPart(node.commands, (index) => node.operators.slice(Math.max(0, index - 1)).includes('||'));
      case 'Pipeline':
        return (
          node.prefixes.some(({ type }) => type === 'Negation') ||
          anyPart(node.commands, (_index, isLast) => !isLast && !hasPipefail)
        );
      case 'Statement':
        return node.background === true || masks(node.command);
      case 'Redirected':
        return masks(node.command);
      case 'Subshell':
      case 'BraceGroup':
        return masks(node.body);
      case 'Command':
        return (
          /^(echo|export)\s/.test(textOf(node)) ||
          (/\b(\w*sh -\w*c|eval)\b/.test(textOf(node)) && mayMask(textOf(node)))
        );
      default:
        return true;
    }
  }
  return masks(parseBash(source));
}

/** Whether a check passed. Undefined if its exit code is masked and its output proves neither. */
export function outcomeOf(shell: Shell, { ok, output }: { ok: boolean; output: string }): boolean | undefined {
  if (!masksExitCode(shell)) return ok;
  const text = output.replaceAll(colours, '');
  if (failureSigns.some((sign) => sign.test(text))) return false;
  return successSigns.some((sign) => sign.test(text)) || undefined;
}
