import { type Phrase, phrase } from '../../phrase';
import type { Finding, Remedy } from './types';

export type RouteName = 'command hook' | 'HTTP hook' | 'status line' | 'MCP' | 'bridge';

/** What came of starting the client in a folder. */
export type RouteTrial =
  | { outcome: 'tried'; arrived: Partial<Record<RouteName, boolean>> }
  | { outcome: 'untrusted' | 'missing' }
  /** It stopped at another dialog, or exited. */
  | { outcome: 'dialog' | 'exited'; screen: string };

export const fine = (subject: string, text: Phrase): Finding => ({ verdict: 'ok', subject, text });

export const warning = (subject: string, text: Phrase, fix: Phrase, ...remedies: Remedy[]): Finding => ({
  verdict: 'warning',
  subject,
  text,
  fix,
  remedies,
});

const askAboutPolicy = phrase('If your organisation manages Claude Code, ask it to allow this.');

const routes: Record<RouteName, { works: Phrase; fails: Phrase; fix: Phrase }> = {
  'command hook': {
    works: phrase('Command hooks arrive'),
    fails: phrase('No command hook arrived, so runs are unsupervised'),
    fix: phrase('Put curl on your PATH, and see that no setting or policy turns hooks off.'),
  },
  'HTTP hook': {
    works: phrase('HTTP hooks arrive'),
    fails: phrase('No HTTP hook arrived, so calls cannot be guarded'),
    fix: askAboutPolicy,
  },
  'status line': {
    works: phrase('The status line reports'),
    fails: phrase('The status line did not report, so some figures will be missing'),
    fix: phrase('Put curl on your PATH, and see that no setting or policy turns hooks off.'),
  },
  MCP: {
    works: phrase("Claude Code connects to Sentinel's tools"),
    fails: phrase("Claude Code did not connect to Sentinel's tools"),
    fix: askAboutPolicy,
  },
  bridge: {
    works: phrase('The bridge connects'),
    fails: phrase('The bridge did not connect, so Sentinel will type instead'),
    fix: askAboutPolicy,
  },
};

export function routeFindings(trial: RouteTrial, folder: string): Finding[] {
  const answerIt = phrase('Open a run there, and answer in its terminal.');
  const open: Remedy = { label: phrase('Open a run'), name: 'run.open', input: { folder } };
  switch (trial.outcome) {
    case 'missing':
      return [warning('claude', phrase('Claude Code was not found'), phrase('Install it, or set paths.claude.'))];
    case 'untrusted':
      return [warning('trust', phrase('Claude Code asks whether to trust this folder'), answerIt, open)];
    case 'dialog':
      return [warning('start', phrase('Claude Code waits at a dialog: {{screen}}', trial), answerIt, open)];
    case 'exited': {
      const text = phrase('Claude Code exited as it started: {{screen}}', trial);
      return [warning('start', text, phrase('Open a run there to see all that it says.'), open)];
    }
    case 'tried':
      return (Object.entries(trial.arrived) as [RouteName, boolean][]).map(([name, hasArrived]) =>
        hasArrived ? fine(name, routes[name].works) : warning(name, routes[name].fails, routes[name].fix),
      );
  }
}
