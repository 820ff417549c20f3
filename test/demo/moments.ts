// What the tour, the owner and the camera wait for.

export const hasEntry = (run, fields) =>
  run.entries.some((entry) => Object.entries(fields).every(([name, value]) => entry[name] === value));

export const openItem = (run, kind) => run.view?.inbox.items.find((item) => item.kind === kind);

export const hasFinished = (run, milestone) => hasEntry(run, { kind: 'milestone', id: `${milestone}`, status: 'done' });

export const isAtRest = (run) => ['idle', 'paused'].includes(run.view?.summary.state);

export const flaggedTask = (stage) => stage.tasks.find(({ flags }) => flags.includes('test-skipped'));

export const haveTasksRested = ({ tasks }) =>
  tasks.length > 0 && tasks.every(({ stage, proposedBy }) => proposedBy || ['resting', 'merged'].includes(stage));
