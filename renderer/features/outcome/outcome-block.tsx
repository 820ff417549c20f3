import {
  currentCheck,
  formatDuration,
  mask,
  outcomeInWords,
  type RunView,
  splitAtFailure,
  t,
  translate,
  type Verification,
} from '@core/view';
import { Play } from 'lucide-react';
import type { RunProps } from '../../shell/slots';
import { send } from '../../state/call';
import { useRun } from '../../state/mirror';
import { Button } from '../../ui/button';
import { Fold } from '../../ui/fold';
import { CodeBlock, Group, Row } from '../../ui/layout';
import { formatTime } from '../../ui/moments';
import { outcomeLook, stateLooks } from '../../ui/state-chip';
import { visibleText } from '../inbox/visible-text';
import { ChooseCheck } from './choose-check';
import { FlagRows } from './flag-rows';
import styles from './outcome.module.css';

function Standing({ run }: { run: RunView }) {
  const { outcome, flags, state, activity } = run.summary;
  if (!outcome) {
    const { icon, tone } = stateLooks[state];
    const detail = run.agenda.holds.check ? translate(activity) : t('It has one when the agent stops.');
    return <Row icon={icon} tone={tone} title={t('No outcome yet')} detail={detail} />;
  }
  const { icon, tone, name } = outcomeLook(outcome, flags);
  const reason = visibleText(translate(outcomeInWords(run, outcome)));
  return <Row icon={icon} tone={tone} title={<strong>{name()}</strong>} detail={reason} />;
}

function scrollIntoBlock(part: HTMLElement | null): void {
  const block = part?.parentElement;
  if (block) block.scrollTop += part.getBoundingClientRect().top - block.getBoundingClientRect().top - 8;
}

function Output({ check, isCurrent }: { check: Verification; isCurrent: boolean }) {
  const facts = [formatTime(check.at), formatDuration(check.durationMs), ...(check.sandboxed ? [t('Sandboxed')] : [])];
  const { before, rest } = splitAtFailure(check.output, 1);
  const output = (
    <CodeBlock key={check.at}>
      {visibleText([...before, ''].join('\n'))}
      <span ref={scrollIntoBlock}>{visibleText(rest.join('\n')) || t('It printed nothing.')}</span>
    </CodeBlock>
  );
  if (check.passed || !isCurrent) {
    return (
      <Fold title={isCurrent ? t("The check's output") : t("An earlier check's output")} detail={facts.join(' · ')}>
        {output}
      </Fold>
    );
  }
  return (
    <div className={styles.part}>
      <h3>{[t("The check's output"), ...facts].join(' · ')}</h3>
      {output}
    </div>
  );
}

/** What Sentinel found, and apart from that what the agent says. */
export function OutcomeBlock({ runId }: RunProps) {
  const run = useRun(runId, (whole) => whole);
  if (!run) return null;
  const { command, check, flags, gaveUp } = run.outcome;
  const isAtRest = run.summary.outcome !== undefined;
  const claim = isAtRest && (gaveUp ?? run.turn.last?.message);
  const checkNow = command && isAtRest && !run.agenda.holds.check && (
    <Button size="small" icon={Play} onClick={() => send('verify.now', { runId })}>
      {t('Run the check')}
    </Button>
  );
  return (
    <Group title={t('Outcome')} actions={checkNow} flush>
      <Standing run={run} />
      {!command && <ChooseCheck runId={runId} project={run.project} isAtRest={isAtRest} />}
      <FlagRows runId={runId} flags={flags} />
      {check && <Output check={check} isCurrent={currentCheck(run) !== undefined} />}
      {claim && (
        <div className={styles.part}>
          <h3>{t("The agent's claim, in its own words")}</h3>
          {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
          <blockquote tabIndex={0}>{visibleText(mask(claim))}</blockquote>
        </div>
      )}
    </Group>
  );
}
