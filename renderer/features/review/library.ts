import { currentLanguage, t } from '@core/view';
import { getFiletypeFromFileName, i18n, registerCustomLanguage, registerCustomTheme } from '@pierre/diffs';

/** Each is a file of its own, read when first needed. The build leaves out the library's 300 others. */
const grammars = {
  c: () => import('shiki/langs/c.mjs'),
  cpp: () => import('shiki/langs/cpp.mjs'),
  csharp: () => import('shiki/langs/csharp.mjs'),
  css: () => import('shiki/langs/css.mjs'),
  dart: () => import('shiki/langs/dart.mjs'),
  diff: () => import('shiki/langs/diff.mjs'),
  dockerfile: () => import('shiki/langs/dockerfile.mjs'),
  go: () => import('shiki/langs/go.mjs'),
  html: () => import('shiki/langs/html.mjs'),
  ini: () => import('shiki/langs/ini.mjs'),
  java: () => import('shiki/langs/java.mjs'),
  json: () => import('shiki/langs/json.mjs'),
  jsonc: () => import('shiki/langs/jsonc.mjs'),
  kotlin: () => import('shiki/langs/kotlin.mjs'),
  lua: () => import('shiki/langs/lua.mjs'),
  makefile: () => import('shiki/langs/makefile.mjs'),
  markdown: () => import('shiki/langs/markdown.mjs'),
  php: () => import('shiki/langs/php.mjs'),
  python: () => import('shiki/langs/python.mjs'),
  ruby: () => import('shiki/langs/ruby.mjs'),
  rust: () => import('shiki/langs/rust.mjs'),
  scss: () => import('shiki/langs/scss.mjs'),
  shellscript: () => import('shiki/langs/shellscript.mjs'),
  sql: () => import('shiki/langs/sql.mjs'),
  swift: () => import('shiki/langs/swift.mjs'),
  toml: () => import('shiki/langs/toml.mjs'),
  tsx: () => import('shiki/langs/tsx.mjs'),
  typescript: () => import('shiki/langs/typescript.mjs'),
  xml: () => import('shiki/langs/xml.mjs'),
  yaml: () => import('shiki/langs/yaml.mjs'),
};
const standIns: Record<string, string> = {
  javascript: 'tsx',
  jsx: 'tsx',
  zsh: 'shellscript',
  yml: 'yaml',
  vue: 'html',
  svelte: 'html',
};
/** Colouring takes the page's own thread, and a whole file at a time. */
const maxColouredLength = 120_000;

export const theme = { light: 'github-light-high-contrast', dark: 'github-dark-default' } as const;

for (const [name, load] of Object.entries(grammars)) registerCustomLanguage(name, load);
registerCustomTheme(theme.light, () => import('shiki/themes/github-light-high-contrast.mjs'));
registerCustomTheme(theme.dark, () => import('shiki/themes/github-dark-default.mjs'));

export function languageOf(path: string, length: number): string {
  const named = getFiletypeFromFileName(path.slice(path.lastIndexOf('/') + 1));
  const language = standIns[named] ?? named;
  return language in grammars && length <= maxColouredLength ? language : 'text';
}

export function translateLibrary(): void {
  const messages = {
    unmodifiedLines: t('Unchanged lines: {{n}}', { n: '{count}' }),
    expandAll: t('Show all'),
    expandLine: t('Show all'),
    noNewlineAtEndOfFile: t('No newline at the end of the file'),
    searchPlaceholder: t('Find'),
  };
  i18n.set({ locale: currentLanguage(), messages });
}

/** The library gives its buttons no names. This one is put on a line just after the pointer enters it. */
export function nameCommentButton({ numberElement }: { numberElement: HTMLElement }): void {
  queueMicrotask(() => numberElement.querySelector('button')?.setAttribute('aria-label', t('Comment')));
}

export function nameExpandButtons({ shadowRoot }: HTMLElement): void {
  for (const button of shadowRoot?.querySelectorAll('[data-expand-button]') ?? [])
    button.ariaLabel = t('Show more lines');
}
