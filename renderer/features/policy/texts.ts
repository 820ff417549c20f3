import {
  answerStyles,
  budgetSpent,
  carryOnAfter,
  continueFromNotes,
  declined,
  deniedByRule,
  filedForLater,
  frontierMax,
  type Instructions,
  keepGoing,
  missionInMidTurn,
  refreshNotes,
  refreshPing,
  releaseCheck,
  remindOfNotes,
  requestNotes,
  startFromSavedNotes,
  t,
  underPressure,
  wakeUp,
} from '@core/view';
import { optionLabel } from '../../pages/settings/option-labels';

export type Texts = [caption: string, text: string][];

const dots = '…';
const stopped = { reference: dots, reason: dots };

export const policyTexts = (): Texts => [
  [t('Frontier Max'), frontierMax],
  [t('Release check'), releaseCheck],
  ...Object.entries(answerStyles).flatMap(([style, text]): Texts =>
    text ? [[optionLabel('answers.style', style), text]] : [],
  ),
];

export const handoffTexts = (path: string, instructions: Instructions): Texts => [
  [t('When a handoff begins'), requestNotes(path)],
  [t('If no notes were written'), remindOfNotes(path)],
  [t('If work went on after them'), refreshNotes(path)],
  [t('First prompt of a fresh context'), continueFromNotes({ instructions, path, notes: dots, stillRunning: [] })],
  [t('Start fresh from the notes'), startFromSavedNotes(dots, instructions)],
];

export const otherTexts = (): Texts => [
  [t('When the guard denies a call'), deniedByRule(stopped, dots)],
  [t('When you deny a call'), declined(dots)],
  [t('When a call needs you and you are away'), filedForLater(stopped)],
  [t('Stop guard'), keepGoing({ milestones: [dots], checks: [dots], handedBack: true })],
  [t('A queued message, in mid-turn'), missionInMidTurn(dots)],
  [t('A wake-up'), wakeUp(dots)],
  [t('After a limit or an error'), carryOnAfter.limit],
  [t('After a crash'), carryOnAfter.recovery],
  [t('When the budget is spent'), budgetSpent],
  [t('Over the ceiling'), underPressure(['cpu', 'memory'])],
  [t('Keep the cache warm'), refreshPing],
];
