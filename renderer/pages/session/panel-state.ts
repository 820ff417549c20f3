import { create } from 'zustand';
import type { Section } from '../../shell/slots';
import { focusTerminal } from './focus-terminal';

/** Kept outside React, because a change of language, made in the panel, remounts the page. */
export const usePanel = create<{ open: boolean; section: Section }>(() => ({ open: false, section: 'overview' }));

export const openPanel = (section = usePanel.getState().section): void => usePanel.setState({ open: true, section });

export function closePanel(): void {
  usePanel.setState({ open: false });
  focusTerminal();
}
