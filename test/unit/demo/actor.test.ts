import { refreshNotes, remindOfNotes, requestNotes } from '@core/prompts/handoff';
import { expect, test } from 'vitest';
import { Actor } from '../../demo/actor';

test.each([requestNotes, remindOfNotes, refreshNotes])("the demo's model understands request %# for notes", (ask) => {
  const messages = [{ role: 'user', content: ask('/my shop/NOTES.md') }];
  const { tools } = new Actor({ scenes: [] }).answer({ kind: 'main', body: { system: '', messages } });
  expect(tools).toMatchObject([{ name: 'Write', input: { file_path: '/my shop/NOTES.md' } }]);
});
