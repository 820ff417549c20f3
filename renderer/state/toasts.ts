import { create } from 'zustand';

interface Toast {
  text: string;
  tone: 'accent' | 'danger';
}

const maxToasts = 3;

export const useToasts = create<Toast[]>(() => []);

export const dismissToast = (text: string): void =>
  useToasts.setState((toasts) => toasts.filter((shown) => shown.text !== text), true);

export function toast(text: string, tone: Toast['tone'] = 'accent'): void {
  dismissToast(text);
  useToasts.setState((toasts) => [...toasts, { text, tone }].slice(-maxToasts), true);
}
