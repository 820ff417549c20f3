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

window.sentinel.subscribe(applyUpdate);
window.sentinel.onIntent(raiseIntent);

const root = document.querySelector('#root');
if (root) createRoot(root).render(<App />);
