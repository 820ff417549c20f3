import type { Obstacle } from '../app/tasks/types';

export const taskBrief = (text: string, place: { branch: string; firstPort: number; lastPort: number }): string =>
  `Sentinel here, with a task from the user's backlog. ` +
  `You are in a worktree of its own, on the branch ${place.branch}. ` +
  'Stay on that branch and do not push. Sentinel commits what you leave, and the user reviews it later. ' +
  `For servers, use the ports ${place.firstPort} to ${place.lastPort}.\n\nThe task:\n\n${text}`;

export const taskReply = (text: string): string =>
  `Sentinel here. The user has sent the task back with these comments:\n\n${text}`;

export const tryAgain = (output?: string): string =>
  'Sentinel here. The user asks you to take the task up again and finish it.' +
  (output ? ` The last output that Sentinel saw:\n\n${output}` : '');

export function mendMerge({ kind, detail }: Obstacle, target: string): string {
  const trouble = kind === 'conflict' ? 'conflicts with it in these files' : 'fails once it is merged with it';
  return (
    `Sentinel here. Merge the local branch ${target} into yours and put right what breaks, ` +
    `keeping the intent of both. Your work ${trouble}:\n\n${detail}`
  );
}

export const stayInWorktree = (folder: string): string =>
  `Sentinel here. A task changes files only in its own worktree. Make this change under ${folder}.`;

export const proposalTool =
  "Propose a separate piece of work for the user's backlog, such as a fault that you noticed outside your own task. " +
  'It starts only if the user accepts it, with an agent that has not seen this conversation.';

export const proposalFiled = (id: string): string =>
  `Sentinel here. The backlog has this as ${id}, and the user decides on it. Go on with your own work.`;
