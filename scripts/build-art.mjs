// Draws the companion's sheet, its atlas and the icons from the source in assets/companion.
import { writeFileSync } from 'node:fs';
import { format } from 'oxfmt';
import { PNG } from 'pngjs';
import { drawIcons } from './art/icons.mjs';
import { atlas, drawSheet } from './art/sheet.mjs';

const save = (path, contents) => writeFileSync(new URL(`../assets/${path}`, import.meta.url), contents);

save('companion/sheet.png', PNG.sync.write(drawSheet()));
save('companion/atlas.json', (await format('atlas.json', JSON.stringify(atlas))).code);
for (const [name, icon] of Object.entries(drawIcons())) save(`icons/${name}.png`, PNG.sync.write(icon));
