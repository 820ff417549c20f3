import { minute, second } from '@core/view';
import { useEffect, useState, useSyncExternalStore } from 'react';

function onVisibility(notify: () => void): () => void {
  document.addEventListener('visibilitychange', notify);
  return () => document.removeEventListener('visibilitychange', notify);
}

export const useVisible = (): boolean => useSyncExternalStore(onVisibility, () => !document.hidden);

/** The time, afresh every `interval` ms. It stands still while the window is hidden, or without an interval. */
export function useNow(interval: number | undefined): number {
  const [now, setNow] = useState(Date.now);
  const visible = useVisible();
  useEffect(() => {
    if (!visible || interval === undefined) return;
    const tick = () => setNow(Date.now());
    const [first, timer] = [setTimeout(tick), setInterval(tick, interval)];
    return () => {
      clearTimeout(first);
      clearInterval(timer);
    };
  }, [interval, visible]);
  return now;
}

/** Milliseconds until `deadline`, never below 0. It wakes only when `formatDuration` would say something else. */
export function useTimeLeft(deadline: number | undefined): number | undefined {
  const [timeLeft, setTimeLeft] = useState<number>();
  const visible = useVisible();
  useEffect(() => {
    if (!visible || deadline === undefined) return;
    let timer = setTimeout(function tick() {
      const left = deadline - Date.now();
      setTimeLeft(Math.max(0, left));
      const nextChange = left > 1.5 * minute ? (left - minute / 2) % minute : Math.max(second, left - minute);
      if (left > 0) timer = setTimeout(tick, Math.min(nextChange + 1, left + 1));
    });
    return () => clearTimeout(timer);
  }, [deadline, visible]);
  return deadline === undefined ? undefined : timeLeft;
}
