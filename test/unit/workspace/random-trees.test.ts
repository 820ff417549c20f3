import * as fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { picture } from '../support/picture';
import { site } from './support';

// Few names, so that files, links and folders keep taking each other's places.
const name = fc.constantFrom('a', 'b', '夜 [1]*', ':-x\n"', '.env');
const path = fc.array(name, { minLength: 1, maxLength: 3 });
const bytes = fc.oneof(fc.uint8Array({ maxLength: 20 }), fc.constantFrom('a\r\nb\n', '$Id$\n', 'same', 'size'));
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ path, bytes, mode: fc.constantFrom(0o644, 0o755, 0o600, 0o640, 0o700) }) },
  fc.record({ path, link: fc.constantFrom('a', '../b', 'nowhere', '.') }),
  fc.record({ path, folder: fc.constant(true) }),
  fc.record({ path }),
);

function apply({ at, remove }, { path: names, bytes: content, mode, link, folder }) {
  for (let depth = 1; depth < names.length; depth++) {
    const above = names.slice(0, depth).join('/');
    if (fs.lstatSync(at(above), { throwIfNoEntry: false })?.isDirectory()) continue;
    remove(above);
    fs.mkdirSync(at(above));
  }
  const file = at(names.join('/'));
  const isRewrite = content !== undefined && fs.lstatSync(file, { throwIfNoEntry: false })?.isFile();
  if (!isRewrite) remove(names.join('/'));
  if (link) fs.symlinkSync(link, file);
  if (folder) fs.mkdirSync(file);
  if (content === undefined) return;
  fs.writeFileSync(file, content);
  fs.chmodSync(file, mode);
  fs.utimesSync(file, 1000, 1000);
}

test('any tree comes back exactly from any other, and so does the one that a restore replaced', async () => {
  const stages = fc.array(fc.array(step, { minLength: 1, maxLength: 8, size: 'max' }), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(fc.boolean(), stages, async (repository, [first, second, third]) => {
    const files = { '.gitignore': '.env\n!.env/\n', '.gitattributes': '* text=auto eol=crlf ident\n' };
    const project = site({ repository, files });
    const look = () => picture(project.folder).filter((line) => !line.startsWith('.git/'));
    const kept = [];
    for (const steps of [first, second]) {
      for (const one of steps) apply(project, one);
      kept.push([await project.take(), look()]);
    }
    for (const one of third) apply(project, one);
    const unsaved = look();

    const { undo } = await project.restore(kept[0][0]);
    expect(look()).toEqual(kept[0][1]);
    for (const [checkpoint, expected] of [[undo, unsaved], kept[1]]) {
      expect((await project.restore(checkpoint)).left).toEqual([]);
      expect(look()).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 15), endOnFailure: true });
}, 200_000);
