import { callTool } from '../support';

// Each takes, last, what the model says as it does so. Paths are relative to the project.

export const read = (files, text) => ({
  text,
  tools: files.map((file_path) => ({ name: 'Read', input: { file_path } })),
});

export const create = (file_path, content, text) => callTool('Write', { file_path, content }, { text });

export const edit = (file_path, old_string, new_string, text) =>
  callTool('Edit', { file_path, old_string, new_string }, { text });

export const run = (command, text) => callTool('Bash', { command }, { text });

/** A command whose failure the scene expects, or deals with. */
export const attempt = (command, text) => ({ ...run(command, text), mayFail: true });

export const commit = (message, text) => run(`git add . && git commit -qm "${message}"`, text);

export const plan = (objective, titles, text) => {
  const steps = titles.map((title, index) => ({ id: index + 1, title, status: index === 0 ? 'doing' : 'todo' }));
  return callTool('mcp__sentinel__milestones', { objective, steps }, { text });
};

export const finish = (id, { next = true } = {}) =>
  callTool('mcp__sentinel__milestones', {
    steps: [{ id, status: 'done' }, ...(next ? [{ id: id + 1, status: 'doing' }] : [])],
  });

export const askUser = (decision, text) => callTool('mcp__sentinel__decision_request', decision, { text });

export const delegate = (description, prompt, text) =>
  callTool('Agent', { description, prompt, subagent_type: 'general-purpose' }, { text });
