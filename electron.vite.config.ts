import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { build, type Plugin } from 'vite';

const alias = { '@core': resolve('electron/core') };

/** What the diff library would load on demand, and never does here: WASM, and its catalogues of grammars and themes. */
const unusedByDiffs = [/^shiki\/(langs|wasm|engine\/oniguruma)$/, /^@pierre\/(highlights|theming\/themes)/];

/** The desktop app, which `main.ts` loads. Only for a CommonJS file can V8 be asked for all that it has compiled. */
const appBundle: Plugin = {
  name: 'app-bundle',
  async writeBundle() {
    await build({
      configFile: false,
      logLevel: 'warn',
      resolve: { alias },
      ssr: { noExternal: true, external: ['electron', 'node-pty'] },
      build: {
        ssr: true,
        outDir: 'out/main/chunks',
        emptyOutDir: false,
        rolldownOptions: {
          input: { app: 'electron/start.ts' },
          checks: { ineffectiveDynamicImport: false },
          // Keeps what its late chunks share with it in the one file.
          preserveEntrySignatures: 'allow-extension',
          output: {
            format: 'cjs',
            dynamicImportInCjs: false,
            comments: false,
            entryFileNames: '[name].cjs',
            chunkFileNames: '[name]-[hash].cjs',
          },
        },
      },
    });
  },
};

export default defineConfig({
  main: {
    resolve: { alias },
    plugins: [appBundle],
    build: {
      rolldownOptions: {
        input: {
          main: 'electron/main.ts',
          cli: 'electron/cli/main.ts',
          keeper: 'electron/keeper.ts',
          launcher: 'electron/launcher.ts',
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
