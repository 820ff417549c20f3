import '@fontsource-variable/inter/index.css';
import '@fontsource-variable/jetbrains-mono/index.css';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { loadFonts } from './features/terminal/appearance';
import { App } from './shell/app';
import { raiseIntent } from './state/intents';
import { applyUpdate } from './state/mirror';

// The terminal waits for them.
if (location.hash.startsWith('#/session/')) void loadFonts();

function start(): void {
  window.sentinel.subscribe(applyUpdate);
  window.sentinel.onIntent(raiseIntent);
  const root = document.querySelector('#root');
  if (root) createRoot(root).render(<App />);
}

// A spare window is told its run in the hash, and the main process does not answer it before.
const isSpare = location.hash === '#/session/';
if (isSpare) addEventListener('hashchange', start, { once: true });
else start();
