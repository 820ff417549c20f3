import type { ToolCall } from '../run/agent/tool-call';

export interface Stopped {
  reference: string;
  reason: string;
  /** The deciding part of a compound command. */
  part?: string;
}

const theirWords = (text?: string): string => (text ? ` Their message: ${text}` : '');

const cause = ({ reason, part }: Stopped): string =>
  part
    ? `${reason}. That is only because of \`${part}\`. None of the command ran, so run the rest without that part.`
    : `${reason}.`;

const carryOn = 'Leave that one step undone, by this route or any other. Your other work and tools are not affected.';

export const deniedByRule = (stopped: Stopped, category: string): string =>
  `Sentinel here: I blocked this call (${stopped.reference}): ${cause(stopped)} ` +
  `The user's settings deny the category "${category}". ${carryOn} If the step is needed, tell the user.`;

export const declined = (reference: string, text?: string): string =>
  `Sentinel here: the user declined this call (${reference}).${text ? theirWords(text) : ` ${carryOn}`}`;

const needsApproval = (stopped: Stopped): string =>
  `Sentinel here: this call (${stopped.reference}) needs the user's approval, and they are away: ${cause(stopped)}`;

export const filedForLater = (stopped: Stopped): string =>
  `${needsApproval(stopped)} I have left it for their approval, and I will tell you their answer. ` +
  `${carryOn} Carry on.`;

export const notFiled = (stopped: Stopped): string =>
  `${needsApproval(stopped)} I could not leave it for their approval, as it is too long or too many wait. ` +
  `${carryOn} Carry on.`;

export const questionsFiled = (ids: string[]): string =>
  `Sentinel here: the user is away, so I left this with them as a decision (${ids.join(', ')}). ` +
  'I will tell you their answer. Go on with work that does not depend on it.';

const whereToAsk = (hasTools: boolean): string =>
  hasTools ? 'with the decision_request tool' : 'in your last message';

export const nobodyToAsk = (hasTools: boolean): string =>
  'Sentinel here: the user is away and cannot answer this dialog. ' +
  `Leave the question ${whereToAsk(hasTools)}, and go on with work that does not depend on it.`;

export const nobodyToApprovePlan = (hasTools: boolean): string =>
  'Sentinel here: the user is away and cannot approve a plan. ' +
  `Plan without plan mode, and leave any choice that is theirs ${whereToAsk(hasTools)}.`;

export const metTheSandbox =
  'Sentinel here: that command may have met the sandbox, which writes only to the project, $TMPDIR and package ' +
  'caches, and reaches only listed hosts. If the task needs more, repeat it with dangerouslyDisableSandbox: true. ' +
  'I then ask the user, and it runs outside if they agree.';

export const doorRefused = 'Sentinel here: that script is mine, for calls that the user has approved. Do not call it.';

export const describeCall = ({ tool, cwd, action, summary }: ToolCall): string =>
  `${tool}, in ${cwd}:\n${action.kind === 'shell' ? action.command : action.kind === 'web' ? action.target : summary}`;

export const approvedLater = (reference: string, call: string): string =>
  `Sentinel here: the user has approved a call that waited while they were away (${reference}). ` +
  `If it is still needed, repeat it exactly; the approval holds once.\n\n${call}`;

export const declinedLater = (reference: string, call: string, text?: string): string =>
  `Sentinel here: the user has declined a call that waited while they were away (${reference}). ` +
  `Do not repeat it.${theirWords(text)}\n\n${call}`;

export const subagentsOff = "Sentinel here: the user's settings turn subagents off. Do this work yourself.";

export const subagentsBusy = (limit: number): string =>
  `Sentinel here: the user allows ${limit} subagent(s) at once, and no place is free. ` +
  `Wait for one to finish, or do this work yourself.`;

export const subagentsSpent = (total: number): string =>
  `Sentinel here: this run has started the ${total} subagent(s) that the user allows in all. ` +
  `Do the remaining work yourself.`;

export const subagentOverTotal =
  'Sentinel here: this run has started more subagents than the user allows, so your tool calls are refused. ' +
  'Stop now and report what you have.';

export const cycleStopped = (rounds: number): string =>
  `Sentinel here: I stopped this call, as you have made the same few calls ${rounds} times with the same failures. ` +
  `Find the cause and change something first, or report that you are stuck.`;

export const loopStopped = (failures: number): string =>
  `Sentinel here: I stopped this call, as it has failed the same way ${failures} times in a row. ` +
  `Find the cause and change something first, or report that you are stuck.`;
