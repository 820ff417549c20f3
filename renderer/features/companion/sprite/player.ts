import { ImageSource, Rectangle, Sprite, Texture } from 'pixi.js';
import { clips, frameSize } from '../../../../assets/companion/atlas.json';
import sheetUrl from '../../../../assets/companion/sheet.png';
import { mountStage } from '../../../ui/pixi/stage';
import { advance, firstPose, greet, isMirrored, type Pose, type Scene } from './behaviour';

export interface Player {
  direct(scene: Scene): void;
  greet(): void;
}

const { width, height } = frameSize;

// Pixi's own loader needs fetch, blob: and workers, all of which the CSP forbids.
async function loadSheet() {
  const image = new Image();
  image.src = sheetUrl;
  await image.decode();
  return new ImageSource({ resource: image, scaleMode: 'nearest' });
}

/**
 * Plays the companion in `host` until `signal` aborts. The canvas has one pixel for each of the art's, and CSS enlarges it.
 * The host gets the clip in `data-clip`, and the distance walked, in the art's pixels, in `--walked`.
 */
export async function mountPlayer(host: HTMLElement, signal: AbortSignal): Promise<Player | undefined> {
  const source = await loadSheet();
  const stage = await mountStage(host, signal);
  if (!stage) return undefined;

  const texture = new Texture({ source, frame: new Rectangle(0, 0, width, height), dynamic: true });
  const sprite = stage.root.addChild(new Sprite({ texture, anchor: { x: 0.5, y: 0 }, x: width / 2 }));
  stage.resize(width, height, 1);

  let scene: Scene | undefined;
  const stoodAt = Number(host.style.getPropertyValue('--walked'));
  let pose = { ...firstPose('idle', Math.random() * 2 ** 31, performance.now()), x: stoodAt };
  let drawn = '';
  let timer: number | undefined;

  const paint = (shown: Pose) => {
    host.dataset.clip = shown.clip;
    host.style.setProperty('--walked', String(shown.x));
    const picture = `${shown.clip} ${shown.frame} ${isMirrored(shown)}`;
    if (picture === drawn) return;
    drawn = picture;
    texture.frame.set(shown.frame * width, clips[shown.clip].row * height, width, height);
    texture.update();
    sprite.scale.x = isMirrored(shown) ? -1 : 1;
    stage.draw();
  };

  const play = () => {
    clearTimeout(timer);
    if (!scene || document.hidden || signal.aborted) return;
    const now = performance.now();
    pose = advance(pose, scene, now);
    paint(pose);
    timer = window.setTimeout(play, Math.ceil(pose.until - now));
  };

  document.addEventListener('visibilitychange', play, { signal });
  signal.addEventListener('abort', () => {
    clearTimeout(timer);
    texture.destroy(true);
  });

  return {
    direct(next) {
      scene = next;
      play();
    },
    greet() {
      pose = greet(pose, performance.now());
      play();
    },
  };
}
