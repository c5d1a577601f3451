// Reads an experiment's file into its runs: every variant in every world, with every seed.
import { dirname } from 'node:path';
import { indices } from '../../logic/collections.js';
import { InputError } from '../../logic/input-error.js';
import { quote } from '../../logic/text.js';
import type { Labels } from '../../views/experiment/results.js';
import { listed } from '../../views/words.js';
import { chunksOf, textIn } from '../files.js';
import { checkCount, MOST_SEED } from '../plan.js';
import { buildDigest, digest, stampOf, type Stamp } from './digest.js';
import { Field, refuseRepeats } from './field.js';
import { merged, OPTIONS, readOptions, type Options } from './options.js';
import { readSource, sourceKeys, type NamedSource } from './worlds.js';

const MOST_RUNS = 100_000;
const MOST_MEGABYTES = 2;
const USUAL = { seeds: 10, play: 100 };

type GivenOptions = Omit<Options, 'statesFile'>;
type GivenWorld = ({ readonly builtIn: string } | Exclude<NamedSource['source'], string>) &
  GivenOptions & { readonly variants?: readonly string[] };

/** What an experiment's file holds. Here `states` is the path of a file. */
export interface Design extends GivenOptions {
  readonly worlds: readonly string[] | Readonly<Record<string, string | GivenWorld>>;
  readonly variants?: Readonly<Record<string, GivenOptions>>;
  /** The seeds, or how many of them from 1. */
  readonly seeds?: number | readonly number[];
}

export interface Task extends Labels {
  /** A digest of all that decides the outcome. Names do not, so a run is recognised wherever it stands in a file. */
  readonly id: string;
  readonly source: NamedSource['source'];
  /** Of the files that define the world. */
  readonly stamps: readonly Stamp[];
  readonly options: Options;
}

interface Variant {
  readonly name: string;
  readonly field: Field;
  readonly options: Options;
}

/** The folder is the one that paths and commands are relative to. A count of seeds replaces the file's own. */
export function readDesign(design: string | Design, seedCount?: number): { tasks: Task[]; folder: string } {
  const [file, text] =
    typeof design === 'string'
      ? [design, textIn(chunksOf(design), design, MOST_MEGABYTES)]
      : [undefined, JSON.stringify(design)];
  const folder = file === undefined ? '.' : dirname(file);
  return { tasks: tasksIn(text, folder, file, seedCount), folder };
}

export function tasksIn(text: string, folder: string, file?: string, seedCount?: number): Task[] {
  try {
    return tasksOf(Field.parse(text, 'an experiment', file), folder, seedCount);
  } catch (error) {
    throw error instanceof RangeError ? new InputError('brackets are nested too deeply', { file }) : error;
  }
}

function tasksOf(root: Field, folder: string, seedCount?: number): Task[] {
  const top = root.members(['worlds', 'variants', 'seeds', ...OPTIONS]);
  const common = { play: USUAL.play, ...readOptions(top, folder) };
  const seeds = seedCount === undefined ? readSeeds(top.seeds) : firstSeeds(seedCount);
  const variants = top.variants
    ? named(top.variants).map(({ name, field }) => ({
        name,
        field,
        options: readOptions(field.members(OPTIONS), folder),
      }))
    : [{ name: 'default', field: root, options: {} }];

  const tasks: Task[] = [];
  for (const { name: world, field } of namedWorlds(top.worlds ?? root.fail('an experiment needs "worlds"'))) {
    const fields = field.type === 'string' ? undefined : field.members([...sourceKeys(field), 'variants', ...OPTIONS]);
    const { source, files } = readSource(fields ?? { builtIn: field }, folder);
    const [ofWorld, stamps] = [readOptions(fields ?? {}, folder), field.checking(() => files.map(stampOf))];
    const worldDigest = digest([buildDigest(), source, stamps.map(({ content }) => content)]);
    for (const variant of fields?.variants ? chosen(variants, fields.variants) : variants) {
      if (tasks.length + seeds.length > MOST_RUNS) field.fail(`an experiment has at most ${MOST_RUNS} runs`);
      const options = variant.field.checking(() => merged([common, ofWorld, variant.options]));
      const { method, settings, states, episodes, steps, play } = options;
      const stem = digest([worldDigest, method, settings, states, episodes, steps, play]);
      for (const seed of seeds)
        tasks.push({ world, variant: variant.name, seed, id: `run-${stem}-${seed}`, source, stamps, options });
    }
  }
  return tasks;
}

function readSeeds(field: Field | undefined): number[] {
  if (field?.type !== 'array') return firstSeeds(field?.count(1, MOST_RUNS) ?? USUAL.seeds);
  const seeds = field.list().map((seed) => seed.count(0, MOST_SEED));
  refuseRepeats(field.list());
  return seeds;
}

function firstSeeds(count: number): number[] {
  checkCount('the number of seeds', count, 1, MOST_RUNS);
  return indices(count).map((index) => index + 1);
}

/** In a list, a built-in world is its own name. */
function namedWorlds(worlds: Field): { name: string; field: Field }[] {
  if (worlds.type !== 'array') return named(worlds);
  const other = worlds.list().find(({ type }) => type !== 'string');
  other?.fail('a list holds only built-in worlds. Name any other, as in "worlds": { "mine": { "exec": "..." } }');
  refuseRepeats(worlds.list());
  return worlds.list().map((field) => ({ name: field.text(), field }));
}

function named(parent: Field): { name: string; field: Field }[] {
  const entries = parent.entries();
  if (entries.length === 0) parent.fail('nothing is named here');
  for (const { key } of entries) if (/\p{Cc}/u.test(key.text())) key.fail('a name cannot hold control characters');
  return entries;
}

function chosen(variants: readonly Variant[], names: Field): Variant[] {
  refuseRepeats(names.list());
  return names.list().map((field) => {
    const variant = variants.find(({ name }) => name === field.text());
    if (variant) return variant;
    const known = listed(variants.map(({ name }) => quote(name)));
    return field.fail(`there is no variant ${quote(field.text())}. The variants are ${known}`);
  });
}
