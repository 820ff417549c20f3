import { hasEntry, hasFinished, haveTasksRested, isAtRest, openItem } from './moments';

/** Each waits for its own moment, so one that the viewer prevents holds up no other. */
function beats(stage) {
  const { ledger, trailmap, handbook } = stage.runs;
  const panel = (section) => () => stage.show('session', ledger, `panel:${section}`);
  return [
    {
      when: () => ledger.view,
      text:
        'Three runs and a list of tasks are at work while you are away. Watch ledger: its milestones and checks in the panel, ' +
        'and under the prompt its context meter and the owl, which acts out what happens.',
      show: panel('overview'),
    },
    {
      when: () => trailmap.view?.subagents.started,
      text: 'trailmap has sent a subagent to audit its code. It has a budget of $2.',
    },
    {
      when: () => ledger.view?.summary.handoffs,
      text: "ledger's context filled. Sentinel had the notes written, cleared it, and a fresh one carries on. The panel shows the notes and the prompt cache.",
      show: panel('context'),
    },
    {
      when: () => openItem(trailmap, 'decision'),
      text: 'trailmap left you a decision and went on. Its long test shows on the load gauge in Home.',
    },
    {
      when: () => hasEntry(ledger, { kind: 'verdict', outcome: 'denied' }),
      text: 'ledger tried `git reset --hard`. Sentinel refused it, and told the model why.',
      show: panel('activity'),
    },
    {
      when: () => hasFinished(ledger, 3),
      text: "The tests pass, and you are back: away mode is off. The panel shows ledger's budget, and a push next in its queue.",
      show: panel('operations'),
    },
    {
      when: () => hasEntry(handbook, { kind: 'wake' }),
      text: 'handbook was parked. A watcher has woken it to check its links again.',
    },
    {
      when: () => openItem(ledger, 'approval'),
      text: "ledger wants to push, to a bare repository in the demo's own folder. It waits for you: allow or deny it.",
      show: panel('overview'),
    },
    {
      when: () => hasEntry(ledger, { kind: 'question', topic: 'guard' }) && isAtRest(ledger) && haveTasksRested(stage),
      text:
        "bakery's list has become branches, and Sentinel has checked each. One passed only by skipping a test, and has " +
        'a flag. Press T to review and merge them.\n\nThat is the tour. The report says what happened while you were away.',
      show: () => stage.showInHome('tasks'),
    },
  ];
}

export function giveTour(stage) {
  for (const { when, text, show } of beats(stage)) {
    void stage.when(when).then(() => {
      console.log(`\n${text}`);
      // It is refused once the viewer has dismissed the run.
      return show?.().catch(() => {});
    });
  }
}
