// `npm run bench [-- NAME…]` prints each measure beside its baseline, as the table in docs/performance.md.
import { checkpoints } from './checkpoints';
import { footprint } from './footprint';
import { guard } from './guard';
import { handoff } from './handoff';
import { hosts } from './hosts';
import { idle } from './idle';
import { launch } from './launch';
import { review } from './review';
import { terminal } from './terminal';
import { toolCall } from './tool-call';
import { transcript } from './transcript';

const suites = { handoff, toolCall, guard, checkpoints, review, terminal, footprint, idle, launch, transcript, hosts };

const figure = (value, unit) => (value === undefined ? '–' : `${Number(value.toPrecision(3))} ${unit}`);

function judge({ value, baseline, unit, atMost, atLeast, under }) {
  if (atMost) return [`at most ${atMost}×`, value / baseline <= atMost];
  if (atLeast) return [`at least ${atLeast}×`, value / baseline >= atLeast];
  return under ? [`under ${under} ${unit}`, value < under] : ['–', true];
}

function print(result) {
  const { measure, unit, value, baseline, under } = result;
  const [target, met] = judge(result);
  const ratio = under ? '–' : `${(value / baseline).toFixed(2)}×`;
  console.log(
    `| ${measure} | ${figure(value, unit)} | ${figure(baseline, unit)} | ${ratio} | ${target}${met ? '' : ', **missed**'} |`,
  );
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites);
if (names.some((name) => !suites[name])) throw new Error(`The benchmarks are: ${Object.keys(suites).join(', ')}`);
console.log('| Measure; baseline | Sentinel | Baseline | Ratio | Target |\n| --- | --- | --- | --- | --- |');
for (const name of names) for (const result of await suites[name]()) print(result);
process.exit();
