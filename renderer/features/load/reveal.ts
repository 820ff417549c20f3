import { type RefObject, useEffect, useRef } from 'react';
import { create } from 'zustand';
import { raiseIntent } from '../../state/intents';

const useIsWanted = create<boolean>(() => false);

/** Opens the panel at the gauge, which lies below the fold of the Overview. */
export function revealGauge(): void {
  useIsWanted.setState(true);
  raiseIntent('panel:overview');
}

/** For the element that `revealGauge` scrolls to. */
export function useRevealed(): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  const isWanted = useIsWanted();
  useEffect(() => {
    if (!isWanted) return;
    element.current?.closest('section')?.scrollIntoView({ block: 'nearest' });
    useIsWanted.setState(false);
  }, [isWanted]);
  return element;
}
