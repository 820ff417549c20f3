import { baseName, excerpt } from '../../format';
import { type Phrase, phrase } from '../../phrase';
import type { ClassifiedCall } from '../agent/events';

/** The running calls of the main conversation, in words. */
export function describeActivity(calls: ClassifiedCall[]): Phrase {
  const latest = calls.at(-1);
  if (!latest) return phrase('Thinking');
  const { action } = latest;
  const n = calls.filter((call) => call.action.kind === action.kind).length;
  const file = baseName(latest.summary);
  switch (action.kind) {
    case 'read':
      return n > 1 ? phrase('Reading {{n}} files', { n }) : phrase('Reading {{file}}', { file });
    case 'edit':
      return n > 1 ? phrase('Editing {{n}} files', { n }) : phrase('Editing {{file}}', { file });
    case 'shell':
      return phrase('Running {{command}}', { command: excerpt(action.command, 60) });
    case 'search':
      return phrase('Searching');
    case 'web':
      return phrase('Reading the web');
    case 'agent':
      return phrase('Briefing a subagent');
    default:
      return phrase('Using {{tool}}', { tool: action.kind === 'mcp' ? action.tool : latest.tool });
  }
}
