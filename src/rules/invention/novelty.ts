import { addNew, memo, spreadIndices } from '../../logic/collections.js';
import { mix } from '../../logic/hash.js';
import { Join } from '../space/join.js';
import type { Problem } from '../space/problem.js';
import { SCENE, X, Y, type Pattern } from './patterns.js';

/** Things of each type on which patterns are compared, and the scenes that they are taken from. */
const PROBES = 200;
const PROBE_SCENES = 12;
/** Where there are scenes, more are drawn, since most fall in scenes that are left out. */
const SCENE_DRAWS = 4 * PROBES;
/** A pattern that takes more work than this on them is too slow to search with. */
const PROBE_WORK = 150_000;

/** Tells patterns apart by their answers for some things from the data. */
export class Novelty {
  /** By type: pairs of a scene and a thing. */
  private readonly probes = new Map<string, number[][]>();
  private readonly signatures = new Set<string>();

  constructor(
    private readonly problem: Problem,
    private readonly sceneType: string,
  ) {}

  /** Whether it holds for some things and not for all, and differs from every pattern that was asked about before. */
  isNovel(pattern: Pattern): boolean {
    const { types } = pattern;
    const probes = memo(this.probes, types[0], () => this.draw(types[0]));
    const answers = this.problem.meter.within(PROBE_WORK, () => this.answersOf(pattern, probes));
    if (!answers || answers.size === 0 || (types.length === 1 && answers.size === probes.length)) return false;
    return addNew(this.signatures, `${types.join()} ${[...answers].reduce((a, b) => (a + b) | 0)}`);
  }

  /** A hash of each answer, or undefined after a fault. */
  private answersOf({ body, types }: Pattern, probes: readonly number[][]): Set<number> | undefined {
    const { meter } = this.problem;
    const join = new Join(body, { bound: [SCENE, X], wanted: types.length + 1 }, meter);
    const isTest = types.length === 1;
    const answers = new Set<number>();
    meter.add(100 + 5 * probes.length);
    for (const [i, probe] of probes.entries()) {
      const frame = [...probe];
      const record = (): boolean => {
        answers.add(mix(i, isTest ? 0 : frame[Y]));
        return isTest;
      };
      if (join.run(frame, 0, record) === 'faulty') return undefined;
    }
    return answers;
  }

  private draw(type: string): number[][] {
    const { modes, targets, values } = this.problem;
    const tables = [
      ...targets.flatMap(({ types, positives, negatives }) =>
        [positives, negatives].map((facts) => ({ types, facts })),
      ),
      ...modes.flatMap(({ types, predicate: { facts }, negated }) => (facts && !negated ? [{ types, facts }] : [])),
    ].filter(({ types }) => types.includes(type));
    const scenic = tables.filter(({ types }) => types.includes(this.sceneType));
    const sources = scenic.length > 0 ? scenic : tables;
    const count = Math.ceil((scenic.length > 0 ? SCENE_DRAWS : PROBES) / sources.length);
    const drawn = sources.flatMap(({ types, facts }) =>
      spreadIndices(facts.size, count).flatMap((index) => {
        const row = facts.row(index);
        return row.filter((_, i) => types[i] === type).map((thing) => [row[types.indexOf(this.sceneType)] ?? 0, thing]);
      }),
    );
    // A type that only rules give has no table.
    const all =
      drawn.length > 0
        ? drawn
        : values
            .surveyed(type)
            .slice(0, PROBES)
            .map((thing) => [0, thing]);
    const scenes = [...new Set(all.map(([scene]) => scene))].slice(0, PROBE_SCENES);
    const seen = new Set<string>();
    return all.filter((pair) => scenes.includes(pair[0]) && addNew(seen, pair.join()));
  }
}
