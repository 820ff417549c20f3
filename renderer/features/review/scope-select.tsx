import { clip, reasonWords, type Scope, t, translate } from '@core/view';
import { useAnswer } from '../../state/use-answer';
import { formatMoment } from '../../ui/moments';
import { Select } from '../../ui/select';
import { useTasks } from '../tasks/backlog';

const maxOfAKind = 50;

interface ScopeSelectProps {
  runId: string;
  scope: Scope;
  /** Up to when the user had looked before this visit. */
  lastLook?: number;
  version?: string;
  onChange: (scope: Scope) => void;
}

export function ScopeSelect({ runId, scope, lastLook, version, onChange }: ScopeSelectProps) {
  const checkpoints = useAnswer('checkpoints.list', { runId }, version)?.checkpoints ?? [];
  const commits = useAnswer('review.commits', { runId }, version) ?? [];
  const steps = checkpoints
    .filter(({ files }) => files > 0)
    .toReversed()
    .filter(({ id }, index) => index < maxOfAKind || id === scope.step);
  const task = useTasks().find((one) => one.runId === runId);
  const isWholeTask =
    scope.base !== undefined && scope.base === task?.site?.base && scope.commit === task.result?.commit;
  const since = scope.since ?? lastLook;
  const choice = (label: string, chosen: Scope) => ({ label, value: JSON.stringify(chosen) });
  const options = [
    choice(t('The whole run'), {}),
    ...(since ? [choice(t('Since I last looked'), { since })] : []),
    ...commits
      .slice(0, maxOfAKind)
      .map(({ hash, subject }) => choice(`${hash} · ${clip(subject, 50)}`, { commit: hash })),
    ...steps.map(({ id, at, reason }) =>
      choice(`${formatMoment(at)} · ${translate(reasonWords[reason])}`, { step: id }),
    ),
  ];
  const names = [scope.base, scope.commit, scope.step].flatMap(
    (name) => name?.replace(/^([0-9a-f]{8})[0-9a-f]+$/, '$1') ?? [],
  );
  const current = choice(isWholeTask ? t('The whole task') : names.join(' → '), scope);
  return (
    <Select
      label={t('Which changes')}
      value={current.value}
      options={options.some(({ value }) => value === current.value) ? options : [...options, current]}
      onChange={(value) => onChange(JSON.parse(value) as Scope)}
    />
  );
}
