// Each number that the world reports, over the nearby steps of the episode, beside what the agent expected of it.
import type { VNode } from 'preact';
import { kindOf } from '../../../agent/vocabulary.js';
import type { Description } from '../../../agent/world.js';
import { memo } from '../../../logic/collections.js';
import type { Moment, Reel } from '../../trace.js';
import { literalOf } from '../../tuples.js';
import { counted } from '../../words.js';
import { short } from '../format.js';
import { useSize } from '../hooks.js';
import { lineThrough } from '../plots/chart.js';
import { expectationIn, measured } from './expectation.js';

const MOST_PLOTS = 12;
const [HEIGHT, MARGIN, SCALE] = [46, 6, 48];

interface Track {
  readonly seen: Map<number, number>;
  readonly expected: Map<number, number>;
}

export function hasNumbers({ predicates }: Description, { reply }: Moment): boolean {
  return reply.facts.some(([name]) => predicates[name].some((type) => ['number', 'vector'].includes(kindOf(type))));
}

export function ReadingPlots({ reel, now }: { reel: Reel; now: Moment }): VNode {
  const [box, { width }] = useSize();
  const { episode, step } = now.note;
  const moments = reel.filter(({ note }) => note.episode === episode);
  const [first, last] = [moments[0].note.step, moments.at(-1)!.note.step];
  const tracks = [...tracksIn(moments)].sort(([, a], [, b]) => b.expected.size - a.expected.size);
  const x = (each: number): number => SCALE + ((width - SCALE - MARGIN) * (each - first)) / (last - first || 1);
  return (
    <div class="readings" ref={box}>
      <div class="legend">
        <small class="key of-seen">seen</small>
        <small class="key of-ghosts">predicted</small>
        <small>
          steps {first} to {last}
        </small>
      </div>
      {tracks.slice(0, MOST_PLOTS).map(([name, { seen, expected }]) => {
        const values = [...seen.values(), ...expected.values()];
        const [low, high] = [Math.min(...values), Math.max(...values)];
        const y = (value: number): number =>
          HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * (high > low ? (value - low) / (high - low) : 0.5);
        return (
          <figure key={name}>
            <figcaption>
              <code>{name}</code> {seen.has(step) && <b>{short(seen.get(step)!)}</b>}
              {expected.has(step) && <small> predicted {short(expected.get(step)!)}</small>}
            </figcaption>
            <svg width={width} height={HEIGHT} role="img" aria-label={`${name}, by step`}>
              {[...new Set([low, high])].map((level) => (
                <text key={level} x={SCALE - 8} y={y(level)}>
                  {short(level)}
                </text>
              ))}
              <line x1={x(step)} x2={x(step)} y2={HEIGHT} />
              <path d={lineThrough([...seen].map(([at, value]) => [x(at), y(value)])) + 'h0'} />
              {[...expected].map(([at, value]) => (
                <circle key={at} cx={x(at)} cy={y(value)} r={3} />
              ))}
            </svg>
          </figure>
        );
      })}
      {tracks.length > MOST_PLOTS && <small>and {counted(tracks.length - MOST_PLOTS, 'more reading')}</small>}
    </div>
  );
}

/** A reading that changed unforeseen was expected to stay as it was. */
function tracksIn(moments: readonly Moment[]): Map<string, Track> {
  const tracks = new Map<string, Track>();
  // Facts such as `wall(1, 2)` and `wall(1, 3)` are no one reading.
  const several = new Set<string>();
  const partsOf = ({ subject, numbers }: ReturnType<typeof measured>): [string, number][] =>
    numbers.map((value, i) => [numbers.length > 1 ? `${subject} [${i + 1}]` : subject, value]);
  for (const { note, reply } of moments) {
    for (const [name, value] of reply.facts.map(literalOf).map(measured).flatMap(partsOf)) {
      const { seen } = memo(tracks, name, () => ({ seen: new Map(), expected: new Map() }));
      if (seen.has(note.step)) several.add(name);
      seen.set(note.step, value);
    }
    const { added, unforeseen } = expectationIn(note.forecast);
    for (const [name] of unforeseen.map(measured).flatMap(partsOf)) {
      const old = tracks.get(name)?.seen.get(note.step - 1);
      if (old !== undefined) tracks.get(name)!.expected.set(note.step, old);
    }
    for (const [name, value] of added.map(measured).flatMap(partsOf)) tracks.get(name)?.expected.set(note.step, value);
  }
  for (const name of several) tracks.delete(name);
  return tracks;
}
