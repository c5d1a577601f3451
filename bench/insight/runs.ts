// What the parts of this suite share: a run with its cost, and its judgement at a larger size.
import type { DiscoverOptions, Run, WorldSource } from '../../src/index.js';
import { mean } from '../../src/logic/sums.js';
import { libraryOf } from '../library.js';
import { judge, type Shares } from './judge.js';
import { worldOf, type Design } from './worlds/design.js';

/** A theory is right if both shares reach this. */
export const RIGHT = 0.99;

export interface Timed extends Run {
  /** Processor time of this process. */
  readonly seconds: number;
}

/** Runs until it converges, or is stopped after `most` steps. */
export async function learn(world: WorldSource, most: number, options: DiscoverOptions): Promise<Timed> {
  const [{ discover }, limit] = [await libraryOf(), new AbortController()];
  const onProgress = ({ steps }: { steps: number }): void => {
    if (steps >= most) limit.abort();
  };
  const [run, seconds] = await timed(() => discover(world, { ...options, signal: limit.signal, onProgress }));
  return { ...run, seconds };
}

async function timed<T>(work: () => Promise<T>): Promise<[T, number]> {
  const start = processorSeconds();
  return [await work(), processorSeconds() - start];
}

export function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const verdicts = new Map<string, unknown>();

/** Seeds often end in the same clauses, which are judged once. */
export async function judgedOnce<T>(theory: string, test: string, score: () => T | Promise<T>): Promise<T> {
  const key = test + theory.replaceAll(/^%.*\n/gm, '');
  if (!verdicts.has(key)) verdicts.set(key, await score());
  return verdicts.get(key) as T;
}

/** At three times the size, unless the world has only its own objects. */
export function judged({ theory }: Run, design: Design): Promise<Shares> {
  return judgedOnce(theory, design.name, () =>
    judge(theory, worldOf(design, design.size * (design.lasting ? 1 : 3)), design),
  );
}

/** An outside judge gives null for a kind of step that never came. */
export function least({ changed, unchanged }: Partial<Shares>): number {
  return Math.min(changed ?? 1, unchanged ?? 1);
}

export function isRight(shares: Shares): boolean {
  return least(shares) >= RIGHT;
}

export function outOf<T>(items: readonly T[], test: (item: T) => boolean): string {
  return `${items.filter(test).length}/${items.length}`;
}

/** The mean and the largest. */
export function spread(values: readonly number[], digits = 0): string {
  return `${mean(values).toFixed(digits)} (${Math.max(...values).toFixed(digits)})`;
}

export function worst(shares: readonly Shares[]): string {
  return (['changed', 'unchanged'] as const)
    .map((kind) => Math.min(...shares.map((each) => each[kind])).toFixed(3))
    .join(', ');
}

/** One at a time, so that processor time is each one's own. */
export async function inTurn<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}
