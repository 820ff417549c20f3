import { minute } from '@core/format';
import { statusOf } from '@core/run/notes/status';
import { describe, expect, it } from 'vitest';
import { agent, asked, clears, handOff, question, request, server, working } from './support';

describe('the notes', () => {
  it.each([
    ['missing', () => undefined],
    ['blank', (bench) => bench.writeNotes(' \n')],
  ])('that are %s earn one reminder, and then nothing is cleared without the user', (_name, write) => {
    const bench = asked();
    write(bench);
    bench.stop();
    expect(bench.receive()).toContain('no new handoff notes');
    bench.stop();
    bench.wait(600 * minute);
    expect([clears(bench), question(bench)]).toEqual([0, 'The handoff is stuck']);
    bench.answer('without-notes');
    expect(clears(bench)).toBe(1);
  });

  it('that are too large are called so', () => {
    const bench = asked();
    bench.notesAreTooLarge = true;
    bench.stop();
    expect(bench.receive()).toContain('over 1 MB');
    bench.stop();
    expect(bench.run.inbox.items[0].detail.text).toContain('over 1 MB');
  });

  it('that the agent writes anew count, even with the same words', () => {
    const bench = working();
    bench.writeNotes('the same');
    bench.respond(290_000);
    bench.shell('ls');
    bench.finish(bench.call('Write', { file_path: bench.run.notes.path }));
    bench.stop();
    expect(clears(bench)).toBe(1);
  });

  it('from an earlier handoff do not count', () => {
    const bench = working();
    bench.writeNotes('from yesterday');
    bench.respond(290_000);
    bench.shell('ls');
    bench.stop();
    expect(bench.receive()).toContain('no new handoff notes');
  });

  it.each(['done', 'needs-user'])('that say %s keep the context, until the next prompt', (status) => {
    const bench = asked();
    bench.writeNotes(`STATUS: ${status}`);
    bench.stop();
    expect([clears(bench), bench.summary.state, bench.summary.waiting]).toEqual([0, 'idle', status === 'done' ? 0 : 1]);
    bench.prompt('one more thing');
    expect(bench.shell('ls')).toEqual([request]);
  });

  it.each([
    ['**Status:** Done.\r\n', 'done'],
    ['\uFEFFSTATUS： needs user', 'needs-user'],
    ['- status: done\nSTATUS: continue', 'continue'],
    ['Status: done with the parser, the rest is open', 'continue'],
    ['## Task 1\nStatus: done\n\nSTATUS: continue (tasks 2 and 3 remain)', 'continue'],
    ['## Task 1\nStatus: done\n## Task 2\n- write the lamp', 'continue'],
    ['- Task 1\n  Status: done', 'continue'],
    ['STATUS: done\nSTATUS: in progress', 'continue'],
    ['STATUS: done, except for the docs', 'continue'],
    ['STATUS: done (step 1 only)', 'continue'],
    ['STATUS: not done', 'continue'],
    ['STATUS: incomplete', 'continue'],
    ['STATUS: done ✅', 'done'],
    ['✅ **STATUS: DONE**\n\n---', 'done'],
    ['STATUS: complete', 'done'],
    ['```\nSTATUS: done — nothing left to do\n```', 'done'],
    ['STATUS: done (all four items are committed).', 'done'],
    ['## Status\n\nDone.', 'done'],
    ['STATUS: done\n\n# Notes\n- the base\n- the lamp', 'done'],
    ['STATUS: needs-user (which colour?)', 'needs-user'],
    ['> `STATUS: needs_user` - the key is missing', 'needs-user'],
  ])('read %j as %s', (text, status) => expect(statusOf(text)).toBe(status));
});

describe('background work', () => {
  it('that never ends is not waited for, and the next context hears of it', () => {
    const bench = asked();
    bench.writeNotes('notes');
    bench.stop('ok', [server]);
    bench.startContext('clear');
    expect(bench.receive()).toContain('npm run dev');
  });

  it('is waited for up to the limit', () => {
    const bench = asked();
    bench.writeNotes('notes');
    bench.stop('ok', [agent]);
    bench.wait(19 * minute);
    expect(clears(bench)).toBe(0);
    bench.wait(minute);
    expect(clears(bench)).toBe(1);
  });

  it('that reports back gets into the notes', () => {
    const bench = asked();
    bench.writeNotes('notes');
    bench.stop('ok', [agent]);
    bench.dispatch({ type: 'subagent.stopped', id: agent.id });
    bench.wait(200);
    bench.prompt('<task-notification>', 'background');
    bench.stop();
    expect(clears(bench)).toBe(0);
    expect(bench.receive()).toContain('Bring it up to date');
    expect(handOff(bench)).toContain('Next: the lamp');
  });
});

describe("a Stop hook of the user's own", () => {
  const halts = (bench) => bench.answerTo(bench.request('turn.ending', { message: 'ok', background: [] })).halts;

  it('cannot keep the turn going past the notes, or past the request for them', () => {
    const bench = asked();
    expect(halts(bench)).toBe(true);
    bench.receive();
    bench.writeNotes('notes');
    expect([halts(bench), clears(bench)]).toEqual([true, 1]);
    bench.startContext('clear');
    bench.receive();
    expect(halts(bench)).toBeUndefined();
  });

  it('may overrule notes that say done, and the handoff then completes', () => {
    const bench = asked();
    bench.writeNotes('STATUS: done');
    expect(halts(bench)).toBeUndefined();
    expect([bench.shell('ls'), bench.run.notes.coversWork]).toEqual([[request], false]);
    bench.writeNotes('More.\nSTATUS: done');
    expect([halts(bench), clears(bench)]).toEqual([true, 1]);
  });

  it('outdates the notes with any work after them', () => {
    const bench = asked();
    bench.writeNotes('notes');
    bench.stop('ok', [agent]);
    bench.shell('npm run lint');
    bench.stop();
    expect([clears(bench), bench.receive()]).toEqual([0, expect.stringContaining('Bring it up to date')]);
  });
});
