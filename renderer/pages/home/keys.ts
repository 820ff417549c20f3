import { type KeyboardEvent as ReactKeyboardEvent, type RefObject, useEffect } from 'react';
import { homeLinks } from '../../shell/contributions';
import { goTo } from '../../state/route';
import { isMac } from '../../ui/keys';

const steps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** Opens the link above or below the one that `isHere` picks. */
function step(sidebar: HTMLElement | null, by: number, isHere: (link: HTMLAnchorElement) => boolean): void {
  const links = [...(sidebar?.querySelectorAll('a') ?? [])];
  const next = links.at((links.findIndex(isHere) + by) % links.length);
  next?.focus();
  next?.click();
}

export function stepOnArrows(event: ReactKeyboardEvent<HTMLElement>): void {
  const by = steps[event.key];
  if (!by || !(event.target instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  step(event.currentTarget, by, (link) => link === event.target);
}

function actionFor(event: KeyboardEvent, sidebar: HTMLElement | null): (() => void) | undefined {
  const { key, code, altKey, shiftKey, ctrlKey, metaKey, target } = event;
  if (shiftKey || (target instanceof Element && target.closest('[role$=dialog], [role=listbox]'))) return undefined;
  const by = steps[key];
  // In a text box, these keys move the caret.
  if (altKey && by && !(target instanceof HTMLTextAreaElement)) {
    return () => step(sidebar, by, (link) => link.ariaCurrent === 'page');
  }
  if (altKey || !(isMac ? metaKey : ctrlKey)) return undefined;
  if (key === '[') return () => history.back();
  if (key === ']') return () => history.forward();
  const link = homeLinks.find((_link, index) => code === `Digit${index + 1}`);
  return link && (() => goTo({ section: link.section }));
}

export function useHomeKeys(sidebar: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    function listener(event: KeyboardEvent): void {
      const action = event.defaultPrevented ? undefined : actionFor(event, sidebar.current);
      if (!action) return;
      event.preventDefault();
      action();
    }
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [sidebar]);
}
