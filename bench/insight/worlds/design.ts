// What the symbolic worlds share: a board of facts, fresh names, and the three calls of a world.
import type { Action, Description, Fact, Observation, World } from '../../../src/agent/world.js';
import { Random } from '../../../src/logic/random.js';
import type { Examination } from '../judge.js';

export type Statement = readonly [string, ...string[]];

/** A world that answers at once. */
export interface SymbolicWorld extends World {
  describe(): Description;
  reset(seed: number): Observation;
  step(action: Action): Observation;
}

export interface Scene {
  readonly goal?: readonly Statement[];
  /** What each action does to the board. A number is its reward. */
  readonly rules: Readonly<Record<string, (...args: string[]) => unknown>>;
  readonly offered?: () => Action[];
}

export interface Design extends Pick<Description, 'name' | 'predicates' | 'actions'>, Examination {
  /** The size at which it is learned. */
  readonly size: number;
  /** An episode is cut after this many steps for each unit of size. */
  readonly patience: number;
  start(board: Board, random: Random, size: number): Scene;
}

const GOAL_REWARD = 10;

export class Board {
  private readonly held = new Map<string, Statement>();

  /** Sorted, so that their order does not tell how the scene was built. */
  get facts(): Fact[] {
    return [...this.held.keys()].sort().map((key) => this.held.get(key)!);
  }

  has(...fact: Statement): boolean {
    return this.held.has(fact.join(' '));
  }

  add(...fact: Statement): void {
    this.held.set(fact.join(' '), fact);
  }

  /** Says whether the fact was there. */
  remove(...fact: Statement): boolean {
    return this.held.delete(fact.join(' '));
  }

  toggle(...fact: Statement): void {
    if (!this.remove(...fact)) this.add(...fact);
  }

  /** The names that can stand for the pattern's `?`. */
  all(...pattern: Statement): string[] {
    return [...this.held.values()]
      .filter((fact) => pattern.every((part, i) => part === '?' || part === fact[i]))
      .map((fact) => fact[pattern.indexOf('?')]);
  }

  one(...pattern: Statement): string | undefined {
    return this.all(...pattern)[0];
  }
}

/** Names that tell nothing, not even by their order, and that another episode is unlikely to have. */
export function freshNames(random: Random, stem: string, count: number): string[] {
  const names = new Set<string>();
  while (names.size < count) names.add(`${stem}${random.int(900_000) + 100_000}`);
  return [...names];
}

export function worldOf(design: Design, size = design.size): SymbolicWorld {
  const { name, predicates, actions, patience } = design;
  let [board, steps] = [new Board(), 0];
  let scene: Scene;
  const solved = (): boolean => scene.goal?.every((fact) => board.has(...fact)) ?? false;
  const seen = (): Observation => ({ facts: board.facts, actions: scene.offered?.() });
  return {
    describe: () => ({ protocol: 1, name, predicates, actions }),
    reset(seed) {
      const random = new Random(seed);
      do scene = design.start((board = new Board()), random, size);
      while (solved());
      steps = 0;
      return { ...seen(), goal: scene.goal };
    },
    step([action, ...args]) {
      const result = scene.rules[action](...args.map(String));
      const terminated = solved();
      const reward = terminated ? GOAL_REWARD : typeof result === 'number' ? result : 0;
      return { ...seen(), reward, terminated, truncated: !terminated && ++steps >= patience * size };
    },
  };
}
