import type { ToolCall } from '../run/agent/tool-call';

const noDetour = 'Do not try to get the same effect another way.';
const theirWords = (text?: string): string => (text ? ` Their message: ${text}` : '');

export const deniedByRule = (reason: string, category: string): string =>
  `Sentinel blocked this call: ${reason}. The user's settings deny the category "${category}". ${noDetour} If it is needed, tell the user.`;

export const declined = (text?: string): string =>
  `The user declined this call. ${text ? `Their message: ${text}` : noDetour}`;

const meanwhile = `${noDetour} Go on with work that does not depend on it.`;

export const filedForLater = (reason: string): string =>
  `Not run for now: this call needs the user's approval (${reason}) and they are away. It is filed, and you will be told their answer. ${meanwhile}`;

export const notFiled =
  "Not run: this call needs the user's approval and they are away. " +
  `It could not be filed, as it is too long or too many wait. ${meanwhile}`;

export const nobodyToAsk =
  'The user is away and cannot answer this dialog. Leave the question with the decision_request tool, and go on with work that does not depend on it.';

export const nobodyToApprovePlan =
  'The user is away and cannot approve a plan. Plan without plan mode, and leave any choice that is theirs with the decision_request tool.';

export const describeCall = ({ tool, cwd, action, summary }: ToolCall): string =>
  `${tool}, in ${cwd}:\n${action.kind === 'shell' ? action.command : action.kind === 'web' ? action.target : summary}`;

export const approvedLater = (call: string): string =>
  `The user has approved a call that was filed while they were away. If it is still needed, repeat it exactly; the approval holds once.\n\n${call}`;

export const declinedLater = (call: string, text?: string): string =>
  `The user has declined a call that was filed while they were away. Do not repeat it.${theirWords(text)}\n\n${call}`;

export const subagentsOff = "The user's settings turn subagents off. Do this work yourself.";

export const subagentsBusy = (limit: number): string =>
  `The user allows ${limit} subagent(s) at once, and no place is free. Wait for one to finish, or do this work yourself.`;

export const subagentsSpent = (total: number): string =>
  `This run has started the ${total} subagent(s) that the user allows in all. Do the remaining work yourself.`;

export const subagentOverTotal =
  'This run has started more subagents than the user allows, so your tool calls are refused. Stop now and report what you have.';

export const loopStopped = (failures: number): string =>
  `Sentinel stopped this call: it has failed the same way ${failures} times in a row. Find the cause and change something first, or report that you are stuck.`;
