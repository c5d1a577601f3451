import type { VNode } from 'preact';
import type { Overview, Reel } from '../../trace.js';
import { useSize } from '../hooks.js';
import { Card } from '../parts.js';
import { areaUnder, Chart, lineThrough, type Axis } from './chart.js';

interface Props {
  readonly overview: Overview;
  readonly axis: Axis;
}

export function ErrorPlot({ overview: { samples, method }, axis }: Props): VNode {
  const known = samples.filter(({ error }) => error !== undefined);
  const unit = method === 'insight' ? 'facts wrong' : 'in value';
  return (
    <Card area="error" title="Prediction error" aside={<small>{unit}</small>}>
      {known.length === 0 ? (
        <p class="blank">No prediction is on record.</p>
      ) : (
        <Chart
          label="Prediction error, by step"
          axis={axis}
          values={known.map(({ error }) => error!)}
          inputs={[samples]}
          draw={({ x, y }) => {
            const stairs = samples.flatMap(({ step, error = 0 }, i) =>
              [samples[i - 1]?.step ?? 0, step].map((edge) => [x(edge), y(error)] as const),
            );
            return <path class="error-bars" d={areaUnder(stairs, y(0))} />;
          }}
        />
      )}
    </Card>
  );
}

export function RewardPlot({ overview: { returns }, axis }: Props): VNode {
  return (
    <Card area="reward" title="Reward per episode" aside={<small class="key of-solved">solved</small>}>
      {returns.length === 0 ? (
        <p class="blank">No episode has ended yet.</p>
      ) : (
        <Chart
          label="The reward of each episode, by the step at which it ended"
          axis={axis}
          values={returns.map(({ reward }) => reward)}
          inputs={[returns]}
          draw={({ x, y }) => (
            <>
              <path class="reward-line" d={lineThrough(returns.map(({ step, reward }) => [x(step), y(reward)]))} />
              {returns.map(({ step, reward, solved }, i) => (
                <circle key={i} class={solved >= 0.5 ? 'solved' : 'unsolved'} cx={x(step)} cy={y(reward)} r={2.5} />
              ))}
            </>
          )}
        />
      )}
    </Card>
  );
}

/** The states of the steps around the cursor, on the curve that gives curiosity its reward. */
export function CuriosityPlot(props: { overview: Overview; reel: Reel; novelty?: number }): VNode {
  const { overview, reel, novelty } = props;
  const [box, { width, height }] = useSize();
  const curve = overview.curiosity;
  const [most, rewards] = [curve.at(-1)![0], curve.map(([, reward]) => reward)];
  const [low, high] = [Math.min(0, ...rewards), Math.max(0.01, ...rewards)];
  const x = (value: number): number => 12 + ((width - 24) * value) / most;
  const y = (reward: number): number => 12 + ((height - 32) * (high - reward)) / (high - low);
  const pointAt = (value: number): { cx: number; cy: number } => {
    const [nearest, reward] = curve[Math.round((Math.min(value, most) / most) * (curve.length - 1))];
    return { cx: x(nearest), cy: y(reward) };
  };
  const points = curve.map(([value, reward]) => [x(value), y(reward)] as const);
  const nearby = new Set(reel.flatMap(({ note }) => note.novelty ?? []));
  return (
    <Card
      area="curiosity"
      title="Curiosity"
      aside={<small>{novelty !== undefined && `novelty ${novelty.toFixed(1)}`}</small>}
    >
      <div class="chart still" ref={box}>
        {width > 0 && (
          <svg width={width} height={height} role="img" aria-label="Where recent states sit on the curiosity curve">
            <path class="curve-area" d={areaUnder(points, y(0))} />
            <path class="curve" d={lineThrough(points)} />
            {[...nearby].map((value) => (
              <circle key={value} class="nearby" r={3.5} {...pointAt(value)} />
            ))}
            {novelty !== undefined && <circle class="present" r={5.5} {...pointAt(novelty)} />}
            <text x={12} y={height - 6}>
              rarely seen
            </text>
            <text x={width - 12} y={height - 6} text-anchor="end">
              familiar
            </text>
          </svg>
        )}
      </div>
      <p class="caption">
        {overview.method === 'insight'
          ? 'Recent states, by visits. This agent follows its doubts, not this curve.'
          : 'Recent states. The half-known ones are the most rewarding.'}
      </p>
    </Card>
  );
}
