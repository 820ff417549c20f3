import { sep } from 'node:path';
import { excerpt, formatTokens } from '@core/format';
import { english } from '@core/phrase';

const lines = {
  context: ({ source }) => (source === 'clear' ? 'A fresh context started' : 'Claude Code started'),
  milestone: ({ title, status }) => status === 'done' && `Milestone done: ${title}`,
  check: ({ command, ok }) => `Check ${ok ? 'passed' : 'failed'}: ${command}`,
  tool: ({ tool, summary, outcome }, folder) =>
    outcome === 'ok' &&
    /^(Edit|Write|Agent)|git commit/.test(`${tool} ${summary}`) &&
    `${tool}: ${excerpt(summary.replace(folder + sep, ''))}`,
  notes: ({ status }) => `Handoff notes verified (${status})`,
  handoff: ({ number, tokens }) => `Handoff ${number} done, at ${formatTokens(tokens)} tokens`,
  verdict: ({ summary, outcome, reason }) => `Guard ${outcome}: ${summary} (${english(reason)})`,
  decision: ({ question, answer }) => (answer ? `Decision answered: ${answer}` : `Decision asked: ${question}`),
  mission: (entry) => `From the queue: ${entry.excerpt}`,
  wake: (entry) => `Woken: ${entry.excerpt}`,
  notice: ({ level, text }) => level === 'warning' && `Warning: ${english(text)}`,
  turn: (entry) => `Turn ended: ${entry.excerpt}`,
};

/** One line for a journal entry, or nothing for the small ones. */
export const describe = (entry, folder) => lines[entry.kind]?.(entry, folder);
