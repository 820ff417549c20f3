import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const alias = { '@core': resolve('electron/core') };

/** What the diff library would load on demand, and never does here: WASM, and its catalogues of grammars and themes. */
const unusedByDiffs = [/^shiki\/(langs|wasm|engine\/oniguruma)$/, /^@pierre\/(highlights|theming\/themes)/];

export default defineConfig({
  main: {
    resolve: { alias },
    build: {
      rolldownOptions: {
        input: {
          main: 'electron/main.ts',
          cli: 'electron/cli/main.ts',
          keeper: 'electron/keeper.ts',
          gateway: 'electron/serve/gateway.ts',
        },
      },
    },
  },
  preload: {
    resolve: { alias },
    // A sandboxed preload must be CommonJS.
    build: { rolldownOptions: { input: { index: 'preload/index.ts' }, output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'renderer',
    resolve: { alias },
    plugins: [react()],
    // The pages come from the disk, where one large file loads sooner than many small ones.
    build: {
      minify: true,
      chunkSizeWarningLimit: 1000,
      assetsInlineLimit: 0,
      rolldownOptions: {
        input: 'renderer/index.html',
        external: unusedByDiffs,
        // So that a page gets from `@core/view` only what it names.
        treeshake: { moduleSideEffects: (id) => !id.includes('/electron/core/') },
      },
    },
  },
});
