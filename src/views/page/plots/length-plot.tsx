// The theory grows with each surprise, and drops where the agent invents a word.
import type { ComponentChildren, VNode } from 'preact';
import type { Insight } from '../../../theory/theory.js';
import type { Note, Overview } from '../../trace.js';
import { whole } from '../format.js';
import { Card, Notice } from '../parts.js';
import { keyOf } from '../theory/glossary.js';
import { areaUnder, Chart, lineThrough, type Axis, type Scales } from './chart.js';

const FLAG = { height: 20, gap: 4, character: 6.6, lanes: 3, longestName: 22 };

interface Props {
  readonly overview: Overview;
  readonly axis: Axis;
  readonly bits?: Note['bits'];
  readonly aside: ComponentChildren;
  readonly onPick: (insight: Insight) => void;
}

export function LengthPlot({ overview, axis, bits, aside, onPick }: Props): VNode {
  const { samples, insights, traced } = overview;
  const totals = [...samples.map((sample) => totalOf(sample.bits)), ...insights.map(({ bitsBefore }) => bitsBefore)];
  return (
    <Card area="length" title="Length of the theory" aside={aside}>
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
            values={totals}
            headroom={8 + Math.min(insights.length, FLAG.lanes) * (FLAG.height + FLAG.gap)}
            inputs={[overview]}
            draw={(scales) => (
              <>
                <Areas overview={overview} scales={scales} />
                <Flags overview={overview} scales={scales} onPick={onPick} />
              </>
            )}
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

function totalOf([theory, errors]: Note['bits'] & {} = [0, 0]): number {
  return theory + errors;
}

function Areas({ overview: { samples, insights }, scales: { x, y } }: { overview: Overview; scales: Scales }): VNode {
  // A step's own sample is taken after its insights, so the peak before each comes from the insight.
  const peaks = insights.map(({ step, bitsBefore }) => ({ step, total: bitsBefore }));
  const totals = [...peaks, ...samples.map(({ step, bits }) => ({ step, total: totalOf(bits) }))]
    .sort((a, b) => a.step - b.step)
    .map(({ step, total }) => [x(step), y(total)] as const);
  const theory = samples.map(({ step, bits }) => [x(step), y(bits?.[0] ?? 0)] as const);
  return (
    <>
      <path class="errors-area" d={areaUnder(totals, y(0))} />
      <path class="theory-area" d={areaUnder(theory, y(0))} />
      <path class="total-line" d={lineThrough(totals)} />
    </>
  );
}

function Flags(props: { overview: Overview; scales: Scales; onPick: Props['onPick'] }): VNode {
  const { overview, scales, onPick } = props;
  const flags = flagsFor(overview, scales);
  const kept = new Set(overview.theory.map(({ concept }) => concept?.key));
  const classOf = (insight: Insight): string => `insight ${kept.has(keyOf(insight)) ? '' : 'dropped'}`;
  return (
    <>
      {overview.insights.map((insight, i) => {
        const [at, before, after] = [scales.x(insight.step), scales.y(insight.bitsBefore), scales.y(insight.bitsAfter)];
        const flag = flags.find((each) => each.insight === insight);
        return (
          <g key={i} class={classOf(insight)}>
            {flag && <line class="pole" x1={at} x2={at} y1={flag.top + FLAG.height} y2={before} />}
            <line class="drop" x1={at} x2={at} y1={before} y2={after} />
            <circle cx={at} cy={after} r={3.5} />
          </g>
        );
      })}
      {flags.map(({ insight, name, saving, left, top, width }, i) => (
        <g
          key={i}
          class={`flag ${classOf(insight)}`}
          transform={`translate(${left} ${top})`}
          role="button"
          tabindex={0}
          onPointerDown={(event) => event.stopPropagation()}
          onClick={() => onPick(insight)}
          onKeyDown={({ key }) => key === 'Enter' && onPick(insight)}
        >
          <title>
            {`Step ${whole(insight.step)}: from ${whole(insight.bitsBefore)} to ${whole(insight.bitsAfter)} bits`}
            {kept.has(keyOf(insight)) ? '' : '. Dropped later'}
          </title>
          <rect width={width} height={FLAG.height} rx={6} />
          <text x={7} y={FLAG.height / 2}>
            {name} <tspan>{saving}</tspan>
          </text>
        </g>
      ))}
    </>
  );
}

interface Flag {
  readonly insight: Insight;
  readonly name: string;
  readonly saving: string;
  readonly left: number;
  readonly top: number;
  readonly width: number;
}

/** A label for each insight for which there is room: first those that are still in use, then the greater. */
function flagsFor({ insights, names, theory }: Overview, { x, left: first, right }: Scales): Flag[] {
  const saved = ({ bitsBefore, bitsAfter }: Insight): number => bitsBefore - bitsAfter;
  const kept = (insight: Insight): number => Number(theory.some(({ concept }) => concept?.key === keyOf(insight)));
  const tops = Array.from(
    { length: Math.min(insights.length, FLAG.lanes) },
    (_, i) => 1 + i * (FLAG.height + FLAG.gap),
  );
  const flags: Flag[] = [];
  for (const insight of insights.toSorted((a, b) => kept(b) - kept(a) || saved(b) - saved(a))) {
    const key = keyOf(insight);
    const full = Object.hasOwn(names, key) ? names[key] : key;
    const name = full.length > FLAG.longestName ? `${full.slice(0, FLAG.longestName - 1)}…` : full;
    const saving = `−${whole(saved(insight))}`;
    const width = 14 + (name.length + 1 + saving.length) * FLAG.character;
    const left = Math.max(first, Math.min(x(insight.step) - 10, right - width));
    const clashes = (other: Flag): boolean =>
      left < other.left + other.width + FLAG.gap && other.left < left + width + FLAG.gap;
    const top = tops.findLast((lane) => !flags.some((other) => other.top === lane && clashes(other)));
    if (top !== undefined) flags.push({ insight, name, saving, left, top, width });
  }
  return flags;
}
