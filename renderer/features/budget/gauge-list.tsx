import { type Gauge, labelOf, readingOf, shareOf, translate, warningShare } from '@core/view';
import { Meter } from '../../ui/figures';
import { Inline, Muted, Stack } from '../../ui/layout';

export function GaugeList({ gauges }: { gauges: Gauge[] }) {
  return gauges.map((gauge) => {
    const [label, share] = [translate(labelOf(gauge)), shareOf(gauge)];
    const tone = share >= 1 ? 'danger' : share >= warningShare ? 'warning' : 'accent';
    return (
      <Stack key={gauge.key} gap={5}>
        <Inline spread>
          <span>{label}</span>
          <Muted>{translate(readingOf(gauge))}</Muted>
        </Inline>
        {gauge.unit !== 'time' && <Meter label={label} percent={share * 100} tone={tone} />}
      </Stack>
    );
  });
}
