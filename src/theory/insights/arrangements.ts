// Where things come to rest is seldom an accident. An offset from another thing that keeps recurring is a relation, as "on"
// is, and a value of one coordinate that does is a state, as "held" is.
import { cheapest, cheapestFew, indices, spread } from '../../logic/collections.js';
import { mean } from '../../logic/sums.js';
import { argsOf, list, literal, parseIndicator, variable, type Literal, type Term } from '../../logic/term.js';
import type { Concept } from '../theory.js';
import { newConcept, SELF, variablesFor, type Draft } from './vocabulary.js';
import type { Experience, Trail } from '../laws/experience.js';
import type { Proposal, Source, Survey } from '../laws/inquiry.js';
import { isEntity } from '../laws/signature.js';
import { distanceOf, keySortsOf, readingsIn, roundest, type Amount, type Quantity } from '../quantities/quantity.js';

/** With less left unexplained, no concept can pay for its definition. */
const LEAST_DOUBT = 60;
/** Arrangements are sought once things have moved so often, and again when that has grown by the factor. */
const MOVES = { least: 6, growth: 1.5, most: 100 };
/** A value recurs if it has in so many episodes, and at this share of the stops. */
const RECURRING = { episodes: 3, share: 0.03 };
const MOST_OF_A_KIND = 2;
/** Of the values within three tolerances, the share that lies within one. By luck it would be a third. */
const SHARP = 0.9;
const FINEST = 1e-6;
const AXES = ['x', 'y', 'z'];

/** The place that a thing left or came to, and those of the others. */
interface Stop {
  readonly place: Amount;
  readonly others: readonly Amount[];
  /** The other end of the move. */
  readonly beyond: Amount;
  readonly trail: Trail;
}

interface Sighting {
  readonly value: Amount;
  readonly trail: Trail;
}

export function arrangements(): Source {
  const searched = new Map<string, number>();
  return function* (survey): Iterable<Proposal> {
    const steps = survey.errorBits > LEAST_DOUBT ? survey.inquiries.flatMap(({ evidence }) => evidence) : [];
    for (const quantity of [...survey.comparison.quantities.values()].filter(isPlace)) {
      const tolerance = Math.max(FINEST, ...survey.comparison.noise.gauged(quantity));
      const moves = steps.flatMap((step) => movesIn(step, quantity, tolerance, survey));
      if (moves.length < Math.max(MOVES.least, MOVES.growth * (searched.get(quantity.predicate) ?? 0))) continue;
      searched.set(quantity.predicate, moves.length);
      const stops = spread(moves, MOVES.most).flat();
      const concepts = [...relationsAt(stops, quantity, tolerance), ...statesAt(stops, quantity, tolerance)].flatMap(
        (draft) => newConcept(draft, 'arrangement', survey) ?? [],
      );
      if (concepts.length > 0) yield { concepts };
    }
  };
}

/** How near a thing must be to count as arranged so. */
export function toleranceIn({ clauses: [{ body }] }: Concept): number {
  return Number(argsOf(body.at(-1)!)[1]);
}

function isPlace(quantity: Quantity): boolean {
  return quantity.sorts.length === 2 && quantity.sorts[1] === 'vector' && isEntity(quantity.sorts[0]);
}

/** Both ends of each move. Whole numbers are left to joins. */
function movesIn(step: Experience, quantity: Quantity, tolerance: number, { comparison }: Survey): Stop[][] {
  const ends = [step.before, step.after].map(
    (state) =>
      new Map([...readingsIn(state, quantity, comparison.symbols)].map(([key, [{ values }]]) => [key, values[0]])),
  );
  return [...ends[0]].flatMap(([key, place]) => {
    const next = ends[1].get(key) ?? place;
    if (distanceOf(place, next) <= tolerance || next.length > AXES.length || next.every(Number.isInteger)) return [];
    return [
      ends.map((places, end) => ({
        place: [place, next][end],
        beyond: [next, place][end],
        trail: step.trail,
        others: [...places].flatMap(([other, own]) => (other === key ? [] : [own])),
      })),
    ];
  });
}

function relationsAt(stops: readonly Stop[], quantity: Quantity, tolerance: number): Draft[] {
  const offsets = stops.flatMap(({ place, others, trail }) =>
    cheapestFew(others, 1, (other) => distanceOf(place, other)).map((other) => ({
      value: place.map((part, i) => part - other[i]),
      trail,
    })),
  );
  const [sort] = keySortsOf(quantity);
  const things = variablesFor([sort, sort]);
  return recurring(offsets, stops.length, tolerance).map((offset) => {
    const [own, other] = ['', '2'].map((suffix) => coordinates(offset.length, suffix));
    const ways = offset.flatMap((part, i) =>
      part === 0 ? [] : [AXES[i], part > 0 ? 'plus' : 'minus', String(Math.abs(part))],
    );
    const body = [
      placeGoal(quantity, things[0], own),
      placeGoal(quantity, things[1], other),
      ...(ways.length === 0 ? [literal('\\==', things)] : []),
      ...offset.map((part, i) => nearGoal(literal('-', [own[i], other[i]]), part, tolerance)),
    ];
    const words = ways.length > 0 ? ['at', ...ways, 'from'] : ['at', 'same', 'place'];
    return { words, sorts: [sort, sort], clauses: [{ head: literal(SELF, things), body }] };
  });
}

function statesAt(stops: readonly Stop[], quantity: Quantity, tolerance: number): Draft[] {
  const sorts = keySortsOf(quantity);
  const [[thing], own] = [variablesFor(sorts), coordinates(stops[0].place.length, '')];
  return own.flatMap((coordinate, i) => {
    // Moves that keep a coordinate repeat its value for no reason of the value's own.
    const changed = stops.filter(({ place, beyond }) => Math.abs(place[i] - beyond[i]) > tolerance);
    const values = changed.map(({ place, trail }) => ({ value: [place[i]], trail }));
    return recurring(values, stops.length, tolerance).map(([value]) => {
      const body = [placeGoal(quantity, thing, own), nearGoal(coordinate, value, tolerance)];
      return { words: ['with', AXES[i], String(value)], sorts, clauses: [{ head: literal(SELF, [thing]), body }] };
    });
  });
}

/** The round values about which most of them cluster, the commonest first. */
function recurring(sightings: readonly Sighting[], stops: number, tolerance: number): Amount[] {
  const found: Amount[] = [];
  const episodesOf = (some: readonly Sighting[]): number => new Set(some.map(({ trail }) => trail)).size;
  const near = ({ value }: Sighting, some: readonly Sighting[], reach: number): Sighting[] =>
    some.filter((other) => distanceOf(other.value, value) <= reach);
  for (let left = sightings; left.length > 0 && found.length < MOST_OF_A_KIND;) {
    const rest = left;
    const cluster = cheapest(
      rest.map((centre) => near(centre, rest, tolerance)),
      (each) => -episodesOf(each) - each.length / stops,
    );
    const around = near(cluster[0], rest, 3 * tolerance);
    const isSharp = cluster.length >= SHARP * around.length && around.length < sightings.length;
    if (!isSharp || episodesOf(cluster) < RECURRING.episodes || cluster.length < RECURRING.share * stops) break;
    const middle = cluster[0].value.map((_, i) => mean(cluster.map(({ value }) => value[i])));
    found.push(middle.map((part) => roundest(part - tolerance / 4, part + tolerance / 4)));
    left = rest.filter((each) => !cluster.includes(each));
  }
  return found;
}

function coordinates(length: number, suffix: string): Term[] {
  return indices(length).map((i) => variable(AXES[i].toUpperCase() + suffix));
}

function placeGoal({ predicate }: Quantity, thing: Term, parts: readonly Term[]): Literal {
  return literal(parseIndicator(predicate).name, [thing, list(parts)]);
}

function nearGoal(term: Term, value: number, tolerance: number): Literal {
  const gap = value === 0 ? term : literal(value > 0 ? '-' : '+', [term, Math.abs(value)]);
  return literal('=<', [literal('abs', [gap]), tolerance]);
}
