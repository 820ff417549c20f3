import { type Flag, reviewRoute, translate } from '@core/view';
import { TriangleAlert } from 'lucide-react';
import { goTo } from '../../state/route';
import { Row } from '../../ui/layout';
import { visibleText } from '../inbox/visible-text';

export function FlagRows({ runId, flags }: { runId: string; flags: Flag[] }) {
  return flags.map(({ kind, path, words }) => (
    <Row
      key={`${kind} ${path} ${words.text}`}
      icon={TriangleAlert}
      tone="warning"
      title={translate(words)}
      detail={path && <code>{visibleText(path)}</code>}
      onClick={path === undefined ? undefined : () => goTo(reviewRoute(runId, { path }))}
    />
  ));
}
