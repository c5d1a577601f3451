import { describe, expect, test } from 'vitest';
import { agreement, PLAIN } from '../../bench/xpero/agreement.js';
import { AGREED } from '../../bench/judge/concepts.js';
import type { Fact } from '../../src/agent/world.js';
import { indices, tuplesOf } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { sumBy } from '../../src/logic/sums.js';
import { freight } from '../../src/worlds/physics/freight.js';
import { overhang } from '../../src/worlds/physics/overhang.js';
import type { Thing } from '../../src/worlds/physics/scene.js';
import { radiusOf } from '../../src/worlds/physics/stacking.js';

const xOf = ({ body }: Thing): number => body.translation().x;
const scoreOf = (world: string, theory: string, arity: number): Promise<number> =>
  agreement({ theory, concepts: [{ name: 'zork', arity }] }, world, PLAIN, 1);

describe('freight', () => {
  test('a push gathers blocks until they weigh more than 4 kg', () => {
    const [world, random] = [freight(7), new Random(1)];
    const endings = new Set<string>();
    for (let push = 0; push < 100; push++) {
      if (push % 10 === 0) world.reset(push);
      const [ahead, distance] = [world.scenario.blocks.slice(random.int(7)), random.between(0.05, 0.4)];
      const before = ahead.map(xOf);
      // For each block: how far the push goes before it is met, and the load from then on.
      const free = before.map((x, i) => x - before[0] - 0.2 * i);
      const loads = ahead.map((_, i) => sumBy(ahead.slice(0, i + 1), ({ mass }) => mass!));
      const gone = Math.min(distance, ...free.filter((_, i) => loads[i] > 4));
      world.step(['push', ahead[0].name, distance]);
      // Near the limit, momentum counts.
      if (loads.some((load) => Math.abs(load - 4) < 0.2)) continue;
      ahead.forEach((block, i) =>
        expect(Math.abs(xOf(block) - before[i] - Math.max(0, gone - free[i]))).toBeLessThan(0.01),
      );
      endings.add(gone === distance ? 'arrives' : gone < 0.01 ? 'stays' : 'stalls');
    }
    expect([...endings].sort()).toEqual(['arrives', 'stalls', 'stays']);
  });

  test('the judge accepts the total weight, and neither the number of blocks nor the heaviest', async () => {
    const theory = (rule: string): string => `:- dynamic([at/2, size/2]).
      touches(A, B) :- at(A, [XA, _]), at(B, [XB, _]), abs(XB - XA - 0.2) < 0.02.
      widths(A, [W | Ws]) :- size(A, [_, W]), ( touches(A, B) -> widths(B, Ws) ; Ws = [] ).
      zork(A) :- widths(A, Ws), ${rule}.`;
    expect(await scoreOf('bare-freight', theory('sum_list(Ws, W), W < 0.4'), 1)).toBe(1);
    expect(await scoreOf('bare-freight', theory('length(Ws, N), N < 3'), 1)).toBeLessThan(0.95);
    expect(await scoreOf('bare-freight', theory('max_list(Ws, W), W < 0.25'), 1)).toBeLessThan(0.95);
  });
});

describe('overhang', () => {
  /** For each piece but the top: how far within its edge the centre of all above it lies. */
  const marginsOf = (tower: readonly Thing[], xs: readonly number[]): number[] =>
    tower.slice(0, -1).map((piece, i) => {
      const above = indices(tower.length).slice(i + 1);
      const centre = sumBy(above, (j) => tower[j].mass! * xs[j]) / sumBy(above, (j) => tower[j].mass!);
      return radiusOf(piece) - Math.abs(centre - xs[i]);
    });
  const stackedIn = (facts: readonly Fact[]): number => facts.filter(([name]) => name === 'on').length;

  test('a tower stands while the centre of all that rests on each piece is over it', () => {
    const [world, random] = [overhang(5), new Random(1)];
    const endings = new Set<string>();
    for (let seed = 0; seed < 25; seed++) {
      world.reset(seed);
      const { pieces } = world.scenario;
      for (let top = 1; top < pieces.length; top++) {
        const [xs, sideways] = [pieces.slice(0, top).map(xOf), random.between(-0.13, 0.13)];
        const margins = marginsOf(pieces.slice(0, top + 1), [...xs, xs[top - 1] + sideways]);
        const least = Math.min(...margins);
        if (Math.abs(least) < 0.005) break;
        world.step(['grab', pieces[top].name]);
        expect(world.scenario.wouldStand(pieces[top - 1], sideways)).toBe(least > 0);
        expect(stackedIn(world.step(['put_on', pieces[top - 1].name, sideways]).facts) === top).toBe(least > 0);
        endings.add(least > 0 ? 'stands' : margins[top - 1] < 0 ? 'tips at the top' : 'tips lower down');
        if (least < 0) break;
      }
    }
    expect([...endings].sort()).toEqual(['stands', 'tips at the top', 'tips lower down']);
  });

  test.each([1, 2, 3])(
    'the goal of scene %i lies past the edge of every piece, and a balanced tower reaches it',
    (seed) => {
      const world = overhang(4);
      const [[, name, [goal]]] = world.reset(seed).goal as unknown as [[string, string, number[]]];
      const { pieces } = world.scenario;
      for (const piece of pieces) expect(Math.abs(goal - xOf(piece))).toBeGreaterThan(radiusOf(piece) + 0.02);

      const top = pieces.find((piece) => piece.name === name)!;
      const [lowest, ...between] = pieces
        .filter((piece) => piece !== top)
        .sort((a, b) => Math.abs(goal - xOf(a)) - Math.abs(goal - xOf(b)));
      const stops = indices(41).map((i) => xOf(lowest) + ((goal - xOf(lowest)) * i) / 40);
      const { tower, xs } = [between, between.toReversed()]
        .flatMap((middle) =>
          tuplesOf([stops, stops]).map((places) => ({
            tower: [lowest, ...middle, top],
            xs: [xOf(lowest), ...places, goal],
          })),
        )
        .find((plan) => Math.min(...marginsOf(plan.tower, plan.xs)) > 0.008)!;
      const ends = tower.slice(1).map((piece, i) => {
        world.step(['grab', piece.name]);
        return world.step(['put_on', tower[i].name, xs[i + 1] - xs[i]]).terminated;
      });
      expect(ends).toEqual([false, false, true]);
    },
  );

  test('the judge accepts the balance of the whole, and not that of the top piece alone', async () => {
    const clauses = `:- dynamic([at/2, size/2]).
      on(A, B) :- at(A, [XA, YA, _]), at(B, [XB, YB, _]), abs(YA - YB - 0.1) < 0.02, abs(XA - XB) < 0.3, YA < 0.55.
      bears(P, Mass, Centre) :-
        at(P, [X, _, _]), size(P, [W, _, _]), abs(Centre - X) < W / 2, All is Mass + W,
        ( on(P, Base) -> bears(Base, All, (Mass * Centre + W * X) / All) ; true ).`;
    const whole = 'at(Held, [_, Y, _]), Y > 0.55, size(Held, [W, _, _]), at(B, [X, _, _]), bears(B, W, X + Offset)';
    const alone = 'size(B, [W, _, _]), abs(Offset) < W / 2';
    expect(await scoreOf('bare-overhang', `${clauses} zork(B, Offset) :- ${whole}.`, 2)).toBeGreaterThanOrEqual(AGREED);
    expect(await scoreOf('bare-overhang', `${clauses} zork(B, Offset) :- ${alone}.`, 2)).toBeLessThan(0.9);
  });
});
