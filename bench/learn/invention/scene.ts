import { Random } from '../../../src/logic/random.js';

/** Facts, and each example with its label. */
export interface Scene {
  readonly facts: readonly string[];
  readonly examples: readonly (readonly [goal: string, holds: boolean])[];
}

/** Labels come from plain code in `scene`, never from a logic program. */
export interface Puzzle {
  readonly name: string;
  /** `id` differs between the scenes of one file. */
  readonly scene: (random: Random, size: number, id: string) => Scene;
  /** Training scenes. The test has as many, three times the size. */
  readonly scenes: number;
  readonly size: number;
  readonly rules?: string;
  readonly bias?: string;
  /** The learner sees no negatives. */
  readonly positivesOnly?: boolean;
}

export type Files = Record<'bk.pl' | 'exs.pl', string> & { 'bias.pl'?: string };

const TEST_SCALE = 3;

export function filesOf(puzzle: Puzzle, part: 'training' | 'test', seed: number): Files {
  const training = part === 'training';
  const random = new Random(2 * seed + (training ? 0 : 1));
  const scenes = times(puzzle.scenes, (i) =>
    puzzle.scene(random, puzzle.size * (training ? 1 : TEST_SCALE), `${training ? 's' : 't'}${i}`),
  );
  const examples = scenes
    .flatMap((scene) => scene.examples)
    .filter(([, holds]) => holds || !training || !puzzle.positivesOnly);
  const lines = (items: readonly string[]): string =>
    [...new Set(items)]
      .sort()
      .map((item) => `${item}.\n`)
      .join('');
  return {
    'bk.pl': (puzzle.rules ?? '') + lines(scenes.flatMap(({ facts }) => facts)),
    'exs.pl': lines(examples.map(([goal, holds]) => `${holds ? 'pos' : 'neg'}(${goal})`)),
    ...(puzzle.bias ? { 'bias.pl': puzzle.bias } : {}),
  };
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, i) => make(i));
}

export function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((a) => items.map((b): [T, T] => [a, b]));
}

/** Everything that one or more steps lead to. */
export function reachable<T>(start: T, next: (item: T) => readonly T[]): T[] {
  const found = new Set(next(start));
  for (const item of found) for (const other of next(item)) found.add(other);
  return [...found];
}
