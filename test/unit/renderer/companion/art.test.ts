import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import committedAtlas from '../../../../assets/companion/atlas.json';
import { drawIcons } from '../../../../scripts/art/icons.mjs';
import { atlas, drawSheet } from '../../../../scripts/art/sheet.mjs';

const matchesFile = (picture, path) => PNG.sync.read(readFileSync(`assets/${path}.png`)).data.equals(picture.data);

it('has a committed sheet and atlas that match their source', () => {
  expect(committedAtlas).toEqual(atlas);
  expect(matchesFile(drawSheet(), 'companion/sheet')).toBe(true);
});

it('has committed icons that match their source', () => {
  const outdated = Object.entries(drawIcons()).filter(([name, icon]) => !matchesFile(icon, `icons/${name}`));
  expect(outdated.map(([name]) => name)).toEqual([]);
});
