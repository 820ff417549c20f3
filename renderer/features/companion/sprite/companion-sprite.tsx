import type { Mood } from '@core/view';
import { useEffect, useRef, useState, type CSSProperties } from 'react';
import { clips, frameSize } from '../../../../assets/companion/atlas.json';
import { usePixelRatio } from '../../../ui/pixi/use-pixel-ratio';
import type { Player } from './player';
import './companion-sprite.css';

interface CompanionSpriteProps {
  mood: Mood;
  /** CSS pixels for each pixel of the art, rounded to whole device pixels. */
  scale?: number;
  /** Shows the mood's first frame straight from the sheet, without Pixi. */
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
    if (!host || still) return;
    const mounted = new AbortController();
    // Loaded late, so that a window opens without waiting for Pixi.
    void import('./player')
      .then(({ mountPlayer }) => mountPlayer(host, mounted.signal))
      .then((ready) => ready && setPlayer(ready));
    return () => {
      mounted.abort();
      setPlayer(undefined);
    };
  }, [still]);

  useEffect(() => {
    if (!lane.current) return;
    const observer = new ResizeObserver(([entry]) => setLaneWidth(entry?.contentRect.width ?? 0));
    observer.observe(lane.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => player?.direct({ mood, span }), [player, mood, span]);

  const style = {
    width: frameSize.width * artPixel,
    height: frameSize.height * artPixel,
    '--art-pixel': `${artPixel}px`,
    '--row': clips[mood].row,
    '--rows': Object.keys(clips).length,
    '--span': span,
  };
  return (
    <div ref={lane} className="companion-sprite-lane" data-roam={roam}>
      <button
        ref={button}
        type="button"
        className="companion-sprite"
        style={style as CSSProperties}
        aria-label={label}
        title={label}
        data-mood={mood}
        data-playing={player !== undefined}
        onClick={() => {
          player?.greet();
          onClick?.();
        }}
      />
    </div>
  );
}
