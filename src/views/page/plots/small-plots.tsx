import type { VNode } from 'preact';
import type { Overview, Reel } from '../../trace.js';
import { whole } from '../../words.js';
import { short } from '../format.js';
import { useSize } from '../hooks.js';
import { Card } from '../parts.js';
import { areaUnder, Chart, lineThrough, type Axis } from './chart.js';

interface Props {
  readonly overview: Overview;
  readonly axis: Axis;
}

export function ErrorPlot({ overview: { samples, method }, axis }: Props): VNode {
  const known = samples.filter(({ error }) => error !== undefined);
  // The two methods err in different units.
  const alike = axis.overviews.filter((each) => each.method === method);
  const unit = method === 'insight' ? 'facts wrong' : 'in value';
  return (
    <Card area="error" title="Prediction error" aside={<small>{unit}</small>}>
      {known.length === 0 ? (
        <p class="blank">No prediction is on record.</p>
      ) : (
        <Chart
          label="Prediction error, by step"
          axis={axis}
          values={alike.flatMap((each) => each.samples.map(({ error = 0 }) => error))}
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
  const points = returns.flatMap(({ listed }) => listed.map(({ step, reward }) => [step, reward] as const));
  const keys = returns
    .filter(({ count }) => count > 0)
    .map(({ ending, count, listed }) => (
      <small key={ending} class={`key of-${ending}`}>
        {whole(count)} {ending}
        {listed.length < count && `, ${listed.length} drawn`}
      </small>
    ));
  return (
    <Card area="reward" title="Reward per episode">
      {points.length === 0 ? (
        <p class="blank">No episode has a step yet.</p>
      ) : (
        <>
          <div class="legend">{keys}</div>
          <Chart
            label="The reward of each episode, by its last step"
            axis={axis}
            values={axis.overviews.flatMap((each) =>
              each.returns.flatMap(({ listed }) => listed.map(({ reward }) => reward)),
            )}
            points={points}
            inputs={[returns]}
            draw={({ x, y }) =>
              returns.flatMap(({ ending, listed }) =>
                listed.map(({ episode, step, reward }) => (
                  <circle key={episode} class={ending} cx={x(step)} cy={y(reward)} r={ending === 'failed' ? 3 : 2.5}>
                    <title>{`Episode ${whole(episode)}: ${ending}, with a reward of ${short(reward)}`}</title>
                  </circle>
                )),
              )
            }
          />
        </>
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
