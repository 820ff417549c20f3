// Despite its name, this import is what frees Pixi from eval, which the CSP forbids.
import 'pixi.js/unsafe-eval';
import { CanvasRenderer, Container, Ticker } from 'pixi.js';

// Every renderer subscribes to this ticker, which would wake the page on each display frame.
// It also drives Pixi's garbage collector, so destroy whatever you take off a stage.
Ticker.system.autoStart = false;

export interface Stage {
  readonly root: Container;
  /** Sets the size of the scene, in its own units. The canvas always fills its host. */
  resize(width: number, height: number, resolution?: number): void;
  /** Draws one frame now or, while the page is hidden, once it shows again. */
  draw(): void;
}

/**
 * Puts a Pixi canvas in `host` that draws only when asked, and counts its frames in `data-frames`.
 * Resolves to nothing if `signal` aborts first; aborting later destroys the stage and all that is on it.
 */
export async function mountStage(host: HTMLElement, signal: AbortSignal): Promise<Stage | undefined> {
  // A few small frames a second need no WebGL, whose context and shaders would cost each window memory.
  const renderer = new CanvasRenderer();
  await renderer.init({
    width: 1,
    height: 1,
    backgroundAlpha: 0,
    // Leaves out Pixi's pointer events and accessibility overlay: the DOM does both.
    skipExtensionImports: true,
  });
  if (signal.aborted) {
    renderer.destroy();
    return undefined;
  }

  const { canvas } = renderer;
  const root = new Container();
  let frames = 0;
  let stale = false;

  function draw() {
    stale = document.hidden;
    if (stale || signal.aborted) return;
    renderer.render(root);
    canvas.dataset.frames = String(++frames);
  }

  canvas.dataset.frames = '0';
  canvas.style.cssText = 'display: block; width: 100%; height: 100%';
  host.append(canvas);
  document.addEventListener('visibilitychange', () => stale && draw(), { signal });
  canvas.addEventListener('contextrestored', draw, { signal });
  signal.addEventListener('abort', () => {
    root.destroy({ children: true });
    renderer.destroy({ removeView: true });
  });

  return {
    root,
    draw,
    resize: (width, height, resolution = devicePixelRatio) => renderer.resize(width, height, resolution),
  };
}
