import type { Mood } from '@core/companion/moods';
import { useEffect, useRef, useState, type CSSProperties } from 'react';
import { frameSize } from '../../../assets/companion/atlas.json';
import { usePixelRatio } from '../../pixi/use-pixel-ratio';
import type { Player } from './player';
import './companion-sprite.css';

interface CompanionSpriteProps {
  mood: Mood;
  /** CSS pixels for each pixel of the art, rounded to whole device pixels. */
  scale?: number;
  /** Holds the mood's first frame. */
  still?: boolean;
  /** Fills the width of its parent, and walks along it. */
  roam?: boolean;
  label: string;
  onClick?: () => void;
}

export function CompanionSprite({
  mood,
  scale = 1,
  still = false,
  roam = false,
  label,
  onClick,
}: CompanionSpriteProps) {
  const lane = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const [player, setPlayer] = useState<Player>();
  const [laneWidth, setLaneWidth] = useState(0);

  const ratio = usePixelRatio();
  const artPixel = Math.max(1, Math.round(scale * ratio)) / ratio;
  const span = roam ? Math.max(0, Math.floor(laneWidth / artPixel) - frameSize.width) : 0;

  useEffect(() => {
    const host = button.current;
    if (!host) return;
    const mounted = new AbortController();
    // Loaded late, so that a window opens without waiting for Pixi.
    void import('./player')
      .then(({ mountPlayer }) => mountPlayer(host, mounted.signal))
      .then((ready) => ready && setPlayer(ready));
    return () => mounted.abort();
  }, []);

  useEffect(() => {
    if (!lane.current) return;
    const observer = new ResizeObserver(([entry]) => setLaneWidth(entry?.contentRect.width ?? 0));
    observer.observe(lane.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => player?.direct({ mood, span, still }), [player, mood, span, still]);

  const style = {
    width: frameSize.width * artPixel,
    height: frameSize.height * artPixel,
    '--art-pixel': `${artPixel}px`,
  };
  return (
    <div ref={lane} className="companion-sprite-lane" data-roam={roam}>
      <button
        ref={button}
        type="button"
        className="companion-sprite"
        style={style as CSSProperties}
        aria-label={label}
        data-mood={mood}
        onClick={() => {
          player?.greet();
          onClick?.();
        }}
      />
    </div>
  );
}
