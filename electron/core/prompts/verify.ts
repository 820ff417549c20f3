import type { Verification } from '../run/outcome/types';

export const giveUpTool =
  "Tells the user that you cannot finish the task, or cannot make the project's check pass honestly, and why. " +
  'It is the right choice over skipping, deleting or weakening a test. End your turn after it.';

export const gaveUpNoted = 'Noted. The user will see your reason. Leave the work in a sound state and end your turn.';

const fixIt = 'Fix the cause. Do not skip, delete or weaken tests, or change the check, to make it pass.';
const mayBeOld =
  'It failed in the same way before you began. If mending that is not part of your task, say so and end your turn.';
const wayOut = (hasTools: boolean): string =>
  `If you cannot make it pass honestly, ${hasTools ? 'call the give_up tool' : 'end your turn'} with the reason.`;

export const checkFailed = (
  { command, output, timedOut, failedBefore }: Verification,
  hasTools: boolean,
  usersWords?: string,
): string =>
  [
    `Sentinel here: I ran the project's check, \`${command}\`, and it ${timedOut ? 'ran out of time' : 'failed'}.`,
    `<output>\n${output}\n</output>`,
    [...(failedBefore && !usersWords ? [mayBeOld] : []), fixIt, wayOut(hasTools)].join(' '),
    ...(usersWords ? [`The user adds:\n${usersWords}`] : []),
  ].join('\n\n');

export const giveUpAnswered = (answer: string): string =>
  `Sentinel here: the user read why you gave up, and answers:\n${answer}`;
