// All of the core that pages may use. They get only what they name: the bundler takes the core to have no side effects.
export { gapWords, reasonWords, type Span } from './app/checkpoints';
export type { Call, ClientCheck, CommandInput, CommandName, CommandOutput, Update } from './app/commands';
export { type Mood, moodOfAll, needsYou } from './app/companion/moods';
export { petScale } from './app/companion/pet';
export type { Conversation } from './app/conversations';
export { type WindowName, windowNames } from './app/desktop';
export { type CallEntry, troubles } from './app/history/attention';
export type { Branch } from './app/history/branch';
export { handoffKinds, type NotesRecord, notesRecords } from './app/history/handoffs';
export type { DailyCost, PastRun } from './app/history/types';
export { type HostStatus, onHost } from './app/hosts/types';
export type { Finding, Night, NightRequest, Remedy, Survey } from './app/night/types';
export { appLink, publicServer } from './app/phone/types';
export { planProfile } from './app/profiles/plan';
export type { Difference, ImportResult, Profile } from './app/profiles/profiles';
export { furtherFigures, mainFigures } from './app/report/figures';
export { byOutcome, headline, tally } from './app/report/headline';
export { reportAsMarkdown } from './app/report/markdown';
export type { Figures, MarkKind, Need, Report, RunReport, SpanKind } from './app/report/types';
export { findQuote, linesOf, quoteOf } from './app/review/lines';
export { reviewRoute, scopeOf } from './app/review/route';
export { treeOf, type TreeRow } from './app/review/tree';
export type { FileKind, FileText, Listing, Reverted, ReviewFile, Scope } from './app/review/types';
export { inboxRoute, parseRoute, type Route, routePath } from './app/route';
export type { RunSummary, RunView } from './app/run-view';
export {
  isListedAsRun,
  type Lane,
  laneOf,
  lanes,
  nextReview,
  reviewOf,
  tasksIn,
  waitsForUser,
} from './app/tasks/board';
export type { ProjectCommands } from './app/tasks/commands';
export { encodingOf, listTooLong, maxListLength } from './app/tasks/list';
export type { TaskView } from './app/tasks/view';
export { TERMINAL_COLOURS, type TerminalTheme } from './app/terminal/appearance';
export {
  ACKNOWLEDGE_STEP,
  IMAGE_TYPES,
  MAX_IMAGE_BYTES,
  MAX_INPUT_CHARACTERS,
  type TerminalConnection,
} from './app/terminal/bridge';
export { droppedPaths, pastableText } from './app/terminal/input';
export { bindingFor, shortcutFor, type TerminalAction } from './app/terminal/keys';
export { windowsPtyOf } from './app/terminal/windows-pty';
export type { Check } from './classify/types';
export { type JournalEntries, type JournalEntry, type Run, type RunState, runStates, type World } from './engine/types';
export {
  describeGauge,
  type Gauge,
  gaugesOf,
  labelOf,
  readingOf,
  shareOf,
  spendingGauges,
  spendingOf,
  warningShare,
} from './features/budget/gauges';
export { budgetId, goOnLabel, stopTitle } from './features/budget/words';
export { isRefreshing, obstacleToRefresh, obstacleToSchedule } from './features/cache/refresh-rules';
export { stepInChain } from './features/cascade/chain';
export { grantNames } from './features/guard/grant-names';
export type { Ruling } from './features/guard/permit/ruling';
export { troubleWords } from './features/limits/trouble';
export { describePressure, historySpan, type LoadFigures, type Reading, type Sample } from './features/load/figures';
export { ceilingsOf, type Resource, resources } from './features/load/pressure';
export type { Job } from './features/load/slots';
export { questOf, xpFor } from './features/policy/quest';
export { activePolicies, systemPrompt } from './features/policy/system-prompt';
export { type Mission, type Timing, timings } from './features/queue/state';
export { obstacle } from './features/queue/timing';
export type { Comment } from './features/review/feature';
export { tierFor, type Work, workNames } from './features/router/strategies';
export { splitAtFailure } from './features/verify/output';
export type { WakeMode, Watcher } from './features/watchers/state';
export { preferredWaking } from './features/watchers/waking';
export {
  baseName,
  clip,
  day,
  excerpt,
  formatDuration,
  formatPercent,
  formatTokens,
  formatUsd,
  minute,
  second,
  unknown,
} from './format';
export { currentLanguage, pickLanguage, setLanguage, t, translate } from './i18n';
export { mask } from './mask';
export { english, type Phrase, phrase, Refusal } from './phrase';
export { refreshPing } from './prompts/cache';
export { carryOnAfter } from './prompts/carry-on';
export { declined, deniedByRule, filedForLater } from './prompts/guard';
export { continueFromNotes, refreshNotes, remindOfNotes, requestNotes } from './prompts/handoff';
export { startFromSavedNotes } from './prompts/history';
export { underPressure } from './prompts/load';
export { missionInMidTurn } from './prompts/missions';
export { budgetSpent, wakeUp } from './prompts/night';
export { answerStyles, frontierMax, policiesChanged, releaseCheck } from './prompts/policy';
export { keepGoing } from './prompts/stop-guard';
export type { PlanWindow } from './run/agent/events';
export { idleLimit, isSwitched } from './run/cache/selectors';
export { referenceOf, type VerdictOutcome } from './run/calls/verdicts';
export { runPlace, runTitle } from './run/identity/names';
export type { InboxItem, InboxOption } from './run/inbox/feature';
export type { Instructions } from './run/instructions/feature';
export { currentStep, isClosed, progressOf, type Step, type StepStatus } from './run/milestones/steps';
export { checkInWords, currentCheck, isVerified, outcomeInWords, outcomeName } from './run/outcome/selectors';
export type { Flag, FlagKind, Outcome, Verification } from './run/outcome/types';
export type { LaunchOptions } from './run/process/feature';
export type { ChangedFile, Checkpoint, Gap } from './run/workspace/types';
export { type Field, threshold } from './settings/fields';
export { resolveSettings, type SettingsLayers } from './settings/layers';
export { type CascadeStep, cascadeSteps } from './settings/list-fields';
export { defaults, formatSetting, schema, type SettingKey, settingKeys, type Settings } from './settings/schema';
export { reveal } from './unseen';
