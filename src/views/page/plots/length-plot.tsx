// The theory grows with each surprise, and drops where the agent invents a word.
import type { VNode } from 'preact';
import type { Insight } from '../../../theory/theory.js';
import type { Note, Overview } from '../../trace.js';
import { whole } from '../../words.js';
import { Card, Notice, Switch } from '../parts.js';
import { SCALES } from './axes.js';
import { areaUnder, Chart, lineThrough, type Axis, type Scales } from './chart.js';
import { dropsOf, totalOf } from './drops.js';
import { Flags } from './flags.js';

interface Props {
  readonly overview: Overview;
  readonly axis: Axis;
  readonly bits?: Note['bits'];
  readonly onPick: (insight: Insight) => void;
}

export function LengthPlot({ overview, axis, bits, onPick }: Props): VNode {
  const { traced } = overview;
  const totals = axis.overviews.flatMap(({ samples, insights }) => [
    ...samples.map((sample) => totalOf(sample.bits)),
    ...insights.map(({ bitsBefore }) => bitsBefore),
  ]);
  const aside = traced && <Switch label="Axis of steps" options={SCALES} value={axis.scale} onChange={axis.setScale} />;
  return (
    <Card area="length" title="Length of the theory" grows aside={aside}>
      {traced ? (
        <>
          <div class="legend">
            <span class="figure">
              <b>{whole(totalOf(bits))}</b> bits
            </span>
            <span class="key of-theory">theory {whole(bits?.[0] ?? 0)}</span>
            {overview.method === 'insight' && (
              <>
                <span class="key of-errors">unexplained {whole(bits?.[1] ?? 0)}</span>
                <span class="key of-insights">insight</span>
              </>
            )}
          </div>
          <Chart
            label="The length of the theory in bits, by step"
            axis={axis}
            values={[10, ...totals]}
            headroom={axis.overviews.some(({ insights }) => insights.length > 0) ? 26 : 8}
            inputs={[overview]}
            draw={(scales) => <Curve overview={overview} scales={scales} onPick={onPick} />}
          />
          <p class="caption">
            {overview.method === 'insight'
              ? 'Surprises make it longer. An insight is a new word that makes it shorter.'
              : 'ADC adds a concept for each pattern that recurs, and a state for each mix.'}
          </p>
        </>
      ) : (
        <Notice kind="empty" title="This run has no trace">
          <p>It was saved before wundt recorded what the agent thinks. Resuming it makes one.</p>
        </Notice>
      )}
    </Card>
  );
}

function Curve({ overview, scales, onPick }: Pick<Props, 'overview' | 'onPick'> & { scales: Scales }): VNode {
  const { samples } = overview;
  const drops = dropsOf(overview);
  const { x, y } = scales;
  // A step's own sample is taken after its insights, so the peak before each comes from the drop.
  const peaks = drops.flatMap(({ step, from, to }) => [from, to].map((total) => ({ step, total })));
  const totals = [...peaks, ...samples.map(({ step, bits }) => ({ step, total: totalOf(bits) }))]
    .sort((a, b) => a.step - b.step)
    .map(({ step, total }) => [x(step), y(total)] as const);
  const theory = samples.map(({ step, bits }) => [x(step), y(bits?.[0] ?? 0)] as const);
  return (
    <>
      <path class="errors-area" d={areaUnder(totals, y(0))} />
      <path class="theory-area" d={areaUnder(theory, y(0))} />
      <path class="total-line" d={lineThrough(totals)} />
      <Flags overview={overview} drops={drops} scales={scales} curve={totals} onPick={onPick} />
    </>
  );
}
