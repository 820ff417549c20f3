import { Graphics } from 'pixi.js';
import { useEffect, useRef, useState } from 'react';
import { useTheme } from '../../state/settings';
import { mountStage, type Stage } from '../../ui/pixi/stage';
import { usePixelRatio } from '../../ui/pixi/use-pixel-ratio';
import type { Drawing } from './drawings';

/** Draws one frame whenever `drawing`, its size or the theme changes. What it shows must also be there as text. */
export function Chart({ drawing, className }: { drawing: Drawing; className?: string }) {
  const host = useRef<HTMLDivElement>(null);
  const [scene, setScene] = useState<{ stage: Stage; graphics: Graphics }>();
  const [size, setSize] = useState<DOMRectReadOnly>();
  const [theme, ratio] = [useTheme(), usePixelRatio()];

  useEffect(() => {
    if (!host.current) return;
    const mounted = new AbortController();
    const observer = new ResizeObserver(([entry]) => setSize(entry?.contentRect));
    observer.observe(host.current);
    void mountStage(host.current, mounted.signal).then(
      (stage) => stage && setScene({ stage, graphics: stage.root.addChild(new Graphics()) }),
    );
    return () => {
      mounted.abort();
      observer.disconnect();
    };
  }, []);

  useEffect(() => {
    const element = host.current;
    if (!element || !scene || !size?.width) return;
    const colour = (token: string): string => {
      element.style.color = `var(--${token})`;
      return getComputedStyle(element).color;
    };
    const { width, height } = size;
    scene.stage.resize(width, height, ratio);
    drawing({ graphics: scene.graphics.clear(), width, height, colour });
    scene.stage.draw();
  }, [scene, size, drawing, theme, ratio]);

  // With a transition, a token would resolve to the colour before it.
  return <div ref={host} className={className} style={{ contain: 'strict', transition: 'none' }} aria-hidden />;
}
