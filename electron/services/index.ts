import { serveSharedBudget } from './budget';
import { serveCascade } from './cascade';
import { checkpointsService } from './checkpoints';
import { serveConversations } from './conversations';
import { decisionsService } from './decisions';
import { gitService } from './git';
import { governorService } from './governor';
import { guardService } from './guard';
import { historyService } from './history/service';
import { followBranches, keepNamesDistinct } from './identity';
import { milestonesService } from './milestones';
import { modImportService } from './mod-import/service';
import { modelSurvey } from './model-survey';
import { preflightService } from './night/preflight';
import { nightService } from './night/service';
import { serveNotes } from './notes';
import { permitService } from './permit';
import { phoneService } from './phone/service';
import { profilesService } from './profiles/service';
import { serveReport } from './report';
import { reviewService } from './review/service';
import type { Service } from './service';
import { serveSlashLine } from './slash-line';
import { tasksService } from './tasks/service';
import { verifyService } from './verify';
import { serveWatchdog } from './watchdog';
import { serveWatchers } from './watchers';

export const services: Service[] = [
  serveNotes,
  serveSlashLine,
  guardService,
  permitService,
  modelSurvey,
  serveCascade,
  milestonesService,
  decisionsService,
  serveWatchdog,
  serveWatchers,
  serveSharedBudget,
  nightService,
  preflightService,
  serveReport,
  phoneService,
  governorService,
  profilesService,
  modImportService,
  gitService,
  checkpointsService,
  verifyService,
  reviewService,
  historyService,
  followBranches,
  keepNamesDistinct,
  serveConversations,
  tasksService,
];
