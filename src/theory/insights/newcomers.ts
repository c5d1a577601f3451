// A thing that appears under a new name can be spoken of only through a concept for "the next new one".
import { ascending, indices, memo } from '../../logic/collections.js';
import { conjunctionOf, negationOf } from '../../logic/goals.js';
import { literal, type Clause } from '../../logic/term.js';
import { thingsIn, type Naming, type Place } from '../../planning/naming.js';
import type { Atom, State } from '../../planning/state.js';
import { VIEWS } from '../laws/changes.js';
import type { Experience, Trail } from '../laws/experience.js';
import type { Proposal, Survey } from '../laws/inquiry.js';
import { callOf } from '../laws/phrasing.js';
import { isEntity, type Sort, type Sorts } from '../laws/signature.js';
import type { Concept } from '../theory.js';
import { variablesFor } from './vocabulary.js';

/** For each thing of a kind that one step may make, how its concept's name begins. */
const ORDINALS = ['new', 'second_new', 'third_new', 'fourth_new'];
const MOST_NAMES = 1_000_000;

export function* newcomers({ inquiries, concepts, nameFor }: Survey): Iterable<Proposal> {
  const [{ signature }] = inquiries;
  const steps = inquiries.flatMap(({ evidence }) => evidence);
  const sorts = [...signature.perceived.values()].flat().filter(isEntity);
  for (const sort of new Set(sorts)) {
    const [mentions, takers] = [signature.perceived, signature.actions].map((each) => placesOf(sort, each));
    const most = Math.max(...steps.map((step) => newcomersIn(step, mentions).length));
    const known = concepts.filter(({ naming, sorts: [own] }) => naming && own === sort).length;
    const proposed = ORDINALS.slice(known, most).map((ordinal): Concept => {
      const naming = { name: nameFor(`${ordinal}_${sort.replaceAll(/\W+/g, '_')}`, 1), mentions, takers };
      return { name: naming.name, sorts: [sort], origin: 'creation', naming, clauses: [clauseOf(naming, sort)] };
    });
    if (proposed.length > 0) yield { concepts: proposed };
  }
}

/** With these in the state before it, laws give the new things the names that the world then gave them. */
export function namesGiven(step: Pick<Experience, 'trail' | 'time'>, concepts: readonly Concept[]): Atom[] {
  const ranks = new Map<Sort, number>();
  return concepts.flatMap(({ naming, sorts: [sort] }) => {
    if (!naming) return [];
    const rank = ranks.get(sort) ?? 0;
    ranks.set(sort, rank + 1);
    return newcomersIn(step, naming.mentions)
      .slice(rank, rank + 1)
      .map((thing) => ({ predicate: `${naming.name}/1`, row: [thing] }));
  });
}

const FIRST_SIGHTS = new WeakMap<Trail, { moments: number; times: Map<number, number> }>();

/** For each symbol, the moment of the episode at which it was first seen or used. */
export function firstSightsIn(trail: Trail): ReadonlyMap<number, number> {
  const sights = memo(FIRST_SIGHTS, trail, () => ({ moments: 0, times: new Map<number, number>() }));
  for (; sights.moments < trail.states.length; sights.moments++) {
    const { moments, times } = sights;
    for (const symbol of trail.actions[moments - 1]?.row ?? []) memo(times, symbol, () => moments - 1);
    for (const { row } of trail.states[moments].atoms()) for (const symbol of row) memo(times, symbol, () => moments);
  }
  return sights.times;
}

/** Several come in the order of what is said of them, so that like things take like ranks. */
function newcomersIn({ trail, time }: Pick<Experience, 'trail' | 'time'>, mentions: readonly Place[]): number[] {
  const times = firstSightsIn(trail);
  const after: State | undefined = trail.states[time + 1];
  // What comes into sight need not be new.
  const isNew = (thing: number): boolean => VIEWS.get(after!)?.made.includes(thing) ?? times.get(thing)! > time;
  const things = [...(after ? thingsIn(after, { mentions }) : [])].filter(isNew);
  const told = (thing: number): string =>
    mentions
      .map(([predicate, i]) =>
        after!
          .facts(predicate)
          .rows.filter((row) => row[i] === thing)
          .map((row) => row.toSpliced(i, 1)),
      )
      .join(';');
  return things.length > 1 ? things.sort((a, b) => ascending(told(a), told(b))) : things;
}

export function placesOf(sort: Sort, indicators: Sorts): Place[] {
  return [...indicators].flatMap(([indicator, sorts]) =>
    indices(sorts.length).flatMap((position): Place[] => (sorts[position] === sort ? [[indicator, position]] : [])),
  );
}

function clauseOf({ name, mentions }: Naming, sort: Sort): Clause {
  const [number, unused, thing] = variablesFor(['number', 'name', sort]);
  const search = [
    literal('between', [1, MOST_NAMES, number]),
    literal('atom_concat', [`${name}_`, number, unused]),
    ...mentions.map(([predicate, position], i) => negationOf([callOf(predicate, { [position]: unused }, `${i}_`)])),
  ];
  return {
    head: literal(name, [thing]),
    body: [literal('once', [conjunctionOf(search)]), literal('=', [thing, unused])],
  };
}
