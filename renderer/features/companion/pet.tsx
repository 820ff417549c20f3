import { needsYou, petScale } from '@core/view';
import { type MouseEvent, type PointerEvent, useRef } from 'react';
import { send } from '../../state/call';
import { useRuns } from '../../state/mirror';
import { CompanionSprite } from './sprite/companion-sprite';
import { useMood } from './use-mood';
import styles from './pet.module.css';

/** A hand that clicks is not quite still. */
const dragThreshold = 4;

/** Dragged by hand, since a native drag region would swallow its clicks. */
function useDrag() {
  const grip = useRef<{ x: number; y: number; moved: boolean }>(undefined);
  return {
    onPointerDown({ target, pointerId, clientX, clientY }: PointerEvent) {
      (target as Element).setPointerCapture(pointerId);
      grip.current = { x: clientX, y: clientY, moved: false };
    },
    onPointerMove({ buttons, clientX, clientY, screenX, screenY }: PointerEvent) {
      const held = grip.current;
      if (!held || buttons !== 1) return;
      held.moved ||= Math.hypot(clientX - held.x, clientY - held.y) > dragThreshold;
      if (held.moved) send('pet.move', { x: Math.round(screenX - held.x), y: Math.round(screenY - held.y) });
    },
    onClickCapture(event: MouseEvent) {
      if (grip.current?.moved) event.stopPropagation();
      grip.current = undefined;
    },
  };
}

export function Pet() {
  const runs = useRuns();
  function lead() {
    const run = runs.find(({ summary }) => summary.state === 'needs-you') ?? runs.find(needsYou);
    send('window.show', run ? { name: 'session', runId: run.id } : { name: 'home' });
  }
  return (
    <main className={styles.pet} {...useDrag()}>
      <CompanionSprite {...useMood(runs)} scale={petScale} onClick={lead} />
    </main>
  );
}
