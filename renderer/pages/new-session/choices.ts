import { type LaunchOptions, t } from '@core/view';

export type Mode = NonNullable<LaunchOptions['permissionMode']> | 'default';

export const modeChoices = (): { value: Mode; label: string; help: string }[] => [
  {
    value: 'default',
    label: t('As in Claude Code'),
    help: t('It asks about what it would ask about in your own terminal.'),
  },
  { value: 'manual', label: t('Ask first'), help: t('Claude asks before edits and commands.') },
  { value: 'acceptEdits', label: t('Accept edits'), help: t('Edits go ahead; commands still ask.') },
  { value: 'plan', label: t('Plan'), help: t('Claude proposes a plan before it changes anything.') },
  { value: 'auto', label: t('Auto'), help: t('Claude Code decides what is safe to run.') },
  { value: 'dontAsk', label: t('Never ask'), help: t('What is not already allowed is denied.') },
  {
    value: 'bypassPermissions',
    label: t('Bypass prompts'),
    help: t("Claude Code asks nothing. Sentinel's guardrails still apply."),
  },
];

export const modelChoices = (): { value: string; label: string }[] => [
  { value: 'default', label: t('As in Claude Code') },
  ...['Fable', 'Opus', 'Sonnet', 'Haiku'].map((label) => ({ value: label.toLowerCase(), label })),
  { value: 'other', label: t('Other…') },
];
