// The suite's own worlds: as they are, disguised, misperceived, without invention, and after a related world.
import type { World } from '../../src/index.js';
import { mean } from '../../src/logic/sums.js';
import { allOf, reportFigure } from '../figures/report.js';
import { printTable } from '../measure.js';
import { judge, type Shares } from './judge.js';
import { inTurn, isRight, judged, learn, outOf, spread, worst, type Timed } from './runs.js';
import { worldOf, type Design } from './worlds/design.js';
import { cluttered, misperceived, renamed } from './worlds/disguises.js';
import { designOf } from './worlds/index.js';

const STEPS = 400;
const [MISPERCEIVED, NOISY_STEPS] = [0.05, 5];
/** The first figure is a world's own limit on steps, where it is lower. */
const stepsFor = ({ name }: Design): number => (name === 'blocks' ? 150 : STEPS);

type Seeds = readonly number[];
type Row = Record<string, string | number>;

const plainRuns = new Map<string, Timed>();

export async function plain(design: Design, seed: number): Promise<Timed> {
  const key = `${design.name} ${seed}`;
  if (!plainRuns.has(key)) plainRuns.set(key, await learn(worldOf(design), stepsFor(design), { seed }));
  return plainRuns.get(key)!;
}

export function noisy(design: Design, how: 'dropped' | 'replaced', seed: number): Promise<Timed> {
  return learn(misperceived(worldOf(design), MISPERCEIVED, how), NOISY_STEPS * stepsFor(design), { seed });
}

/** In `manor`, with what was learned in `house`. */
export async function transferred(seed: number): Promise<Timed> {
  return learn(worldOf(designOf('manor')), STEPS, { seed, from: await plain(designOf('house'), seed) });
}

function outcome(runs: readonly Timed[], shares: readonly Shares[]): Row {
  return {
    right: outOf(shares, isRight),
    'worst shares': worst(shares),
    converged: outOf(runs, ({ summary }) => summary.stopped === 'converged'),
    'steps (most)': spread(runs.map(({ summary }) => summary.steps)),
    'seconds (most)': spread(
      runs.map(({ seconds }) => seconds),
      1,
    ),
  };
}

export async function worlds(seeds: Seeds, designs: readonly Design[]): Promise<void> {
  const all: Shares[] = [];
  const rowFor = async (design: Design): Promise<Row> => {
    const runs = await inTurn(seeds, (seed) => plain(design, seed));
    const shares = await inTurn(runs, (run) => judged(run, design));
    all.push(...shares);
    return {
      world: design.name,
      ...outcome(runs, shares),
      'with an insight': outOf(runs, ({ summary }) => summary.insights.length > 0),
    };
  };
  printTable(await inTurn(designs, rowFor));
  reportFigure('insight/worlds', allOf(all, isRight));
}

export async function disguises(seeds: Seeds, designs: readonly Design[]): Promise<void> {
  const disguised = (design: Design, scale: number): World => renamed(cluttered(worldOf(design, scale * design.size)));
  const rowFor = async (design: Design): Promise<Row> => {
    const runs = await inTurn(seeds, (seed) => learn(disguised(design, 1), STEPS, { seed }));
    const shares = await inTurn(runs, ({ theory }) => judge(theory, disguised(design, 3), design));
    return { 'renamed and cluttered': design.name, ...outcome(runs, shares) };
  };
  // The probes of a world with history are written in its own words.
  printTable(
    await inTurn(
      designs.filter(({ probes, lasting }) => !probes && !lasting),
      rowFor,
    ),
  );
}

export async function noise(seeds: Seeds, designs: readonly Design[]): Promise<void> {
  const cases = designs.flatMap((design) => (['dropped', 'replaced'] as const).map((how) => ({ design, how })));
  const all: Shares[] = [];
  const rowFor = async ({ design, how }: (typeof cases)[number]): Promise<Row> => {
    const runs = await inTurn(seeds, (seed) => noisy(design, how, seed));
    const shares = await inTurn(runs, (run) => judged(run, design));
    all.push(...shares);
    return {
      world: design.name,
      '5% of facts': how,
      ...outcome(runs, shares),
    };
  };
  printTable(await inTurn(cases, rowFor));
  reportFigure('insight/noise', allOf(all, isRight));
}

/** On the same number of steps, since errors add up with the evidence. */
export async function invention(seeds: Seeds, designs: readonly Design[]): Promise<void> {
  const bitsOf = ({ summary: { bits } }: Timed): number => bits!.theory + bits!.errors;
  const all: boolean[] = [];
  const rowFor = async (design: Design): Promise<Row> => {
    const pairs = await inTurn(seeds, async (seed) => {
      const on = await plain(design, seed);
      const off = await learn(worldOf(design), Infinity, {
        seed,
        steps: on.summary.steps,
        settings: { invention: false },
      });
      return { on, off, onShares: await judged(on, design), offShares: await judged(off, design) };
    });
    const paid = pairs.map(
      (pair) => bitsOf(pair.off) > bitsOf(pair.on) || pair.offShares.changed < pair.onShares.changed,
    );
    all.push(...paid);
    const average = (figure: (pair: (typeof pairs)[number]) => number, digits: number): string =>
      mean(pairs.map(figure)).toFixed(digits);
    return {
      world: design.name,
      'bits with': average(({ on }) => bitsOf(on), 0),
      'bits without': average(({ off }) => bitsOf(off), 0),
      'changes right with': average(({ onShares }) => onShares.changed, 3),
      'changes right without': average(({ offShares }) => offShares.changed, 3),
      'longer or less accurate': outOf(paid, Boolean),
    };
  };
  printTable(await inTurn(designs, rowFor));
  reportFigure('insight/invention', allOf(all, Boolean));
}

export async function transfer(seeds: Seeds): Promise<void> {
  const [first, second] = [designOf('house'), designOf('manor')];
  const afresh = await inTurn(seeds, (seed) => plain(second, seed));
  const after = await inTurn(seeds, transferred);
  const rowFor = async (runs: readonly Timed[]): Promise<Row> => ({
    [second.name]: runs === afresh ? 'afresh' : `from ${first.name}`,
    ...outcome(runs, await inTurn(runs, (run) => judged(run, second))),
  });
  printTable(await inTurn([afresh, after], rowFor));
  const [before, now] = [afresh, after].map((runs) => Math.round(mean(runs.map(({ summary }) => summary.steps))));
  reportFigure('insight/transfer', { result: `${now}, against ${before} afresh`, isMet: 2 * now <= before });
}
