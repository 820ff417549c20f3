import { checkInWords, currentCheck, type InboxItem, t, translate } from '@core/view';
import { useRun } from '../../state/mirror';
import { Badge } from '../../ui/figures';
import { Inline, Muted } from '../../ui/layout';
import { outcomeLook } from '../../ui/state-chip';
import { visibleText } from '../inbox/visible-text';

const isPush = ({ kind, quote }: InboxItem): boolean =>
  kind === 'approval' && /\bgit\b[^;&|\n]*\spush\b/.test(quote?.text.slice(0, 4000) ?? '');

/** On a push's card. The push itself is what blocks the run, so this goes by the check alone, and never says Done. */
export function CardOutcome({ runId, item }: { runId: string; item: InboxItem }) {
  const run = useRun(runId, (whole) => whole);
  if (!run || !isPush(item)) return null;
  const check = currentCheck(run);
  const { flags } = run.summary;
  const { tone, icon, name } = outcomeLook(check ? (check.passed ? 'done' : 'failing') : 'unchecked', flags);
  return (
    <Inline>
      <Badge tone={tone} icon={icon}>
        {check?.passed ? t('Passed') : name()}
      </Badge>
      <Muted>
        {visibleText(translate(checkInWords(run)))} {flags > 0 && t('Flags: {{n}}', { n: flags })}
      </Muted>
    </Inline>
  );
}
