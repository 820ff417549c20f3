export const packageFiles = (name, description) => ({
  'README.md': `# ${name}\n\n${description}\n`,
  'package.json': `${JSON.stringify({ name, type: 'module', scripts: { test: 'node --test' } }, null, 2)}\n`,
  '.gitignore': 'NEXT_SESSION_PROMPT.md\n',
});
