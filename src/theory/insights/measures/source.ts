// Proposes the measures that tell most about what the theory gets wrong.
import { sequenceBits } from '../../../logic/bits.js';
import {
  addNew,
  cheapestFew,
  distinctBy,
  grouped,
  increment,
  indices,
  spread,
  spreadIndices,
} from '../../../logic/collections.js';
import { callsIn } from '../../../logic/goals.js';
import { hashOf } from '../../../logic/hash.js';
import { sumBy } from '../../../logic/sums.js';
import { regress } from '../../../numeric/least-squares.js';
import { dot } from '../../../numeric/vectors.js';
import type { Row } from '../../../planning/facts.js';
import { Matcher } from '../../../planning/matcher.js';
import { languageWith, predicateOf } from '../../edition.js';
import type { Experience } from '../../laws/experience.js';
import type { Proposal, Source, Survey } from '../../laws/inquiry.js';
import { isEntity, isQuantity } from '../../laws/signature.js';
import { amountIn } from '../../quantities/quantity.js';
import { bestSplit, Column, type Node } from '../../quantities/splits.js';
import { Recollection } from '../../recollection.js';
import type { Concept } from '../../theory.js';
import { Searches } from '../backoff.js';
import { counterClause } from '../history/counter.js';
import { risesOf, targetsOf, verdictOn, type NewAmount, type Target } from '../targets.js';
import { calling, draftBits, entitiesOfSort, newConcept, SELF } from '../vocabulary.js';
import { EARLIER, type Measure, measuresFor, talliesFor } from './drafts.js';

/** A kind is searched once it has been missed so often, and again when that has grown by the factor. */
const MISSES = { least: 8, growth: 2 };
const MOST = { targets: 8, measures: 120, steps: 400, cases: 3000, proposed: 4, bounds: 3 };
/** What the best measure must save, in bits and as a share of the doubt, and what one that comes with it must. */
const GAIN = { bits: 16, share: 0.2, overHindsight: 0.6, companion: 4 };

/** The distinct rewards from which a sum may be shorter than a list. */
const LEAST_AMOUNTS = 3;
/** The share of what is unknown of a number that a straight line in a measure may leave, at most and as far as it counts. */
const LEFT = { most: 0.4, least: 0.01 };

/** A thing at a step, or the step alone. */
interface Case {
  readonly place: number;
  readonly thing?: number;
}

/** The amounts of one kind of case, each with the place of its case. */
type Line = readonly (NewAmount & { readonly index: number })[];

export function measures(): Source {
  const searches = new Searches();
  return function* (survey): Iterable<Proposal> {
    const { steps, targets } = targetsOf(survey);
    const recalledFor = ({ rules }: Target): Concept[] => {
      const calls = rules.flatMap(({ body }) => body.flatMap(callsIn));
      return survey.concepts.filter(
        (concept) =>
          (concept.origin === 'history' || concept.origin === 'counter') && calls.includes(predicateOf(concept)),
      );
    };
    // What is had from the past may miss little, but a cause that can be seen would be shorter.
    const unaided = targets.map((each) =>
      recalledFor(each).length === 0
        ? each
        : { ...each, allowed: steps.map(() => []), misses: each.happened.filter(({ length }) => length > 0).length },
    );
    const searched = searches.since(survey, 'measure');
    const open = [...unaided, ...risesOf(steps, targets, survey)].filter(
      ({ key, misses }) => misses >= Math.max(MISSES.least, MISSES.growth * (searched.get(key) ?? 0)),
    );
    if (open.length === 0) return;
    const places = spreadIndices(steps.length, MOST.steps);
    const known = valuesOfMeasures(
      places.map((i) => steps[i]),
      survey,
    );
    const [gains, replaced] = [new Map<Measure, number>(), new Set<Concept>()];
    for (const { key, misses } of open) searched.set(key, misses);
    for (const target of cheapestFew(open, MOST.targets, ({ misses }) => -misses)) {
      const { cases, nodes, lines } = casesOf(target, places, steps, survey);
      const rated = known.map(({ measure, rows }) => {
        const columns = columnsOf(measure, rows, cases, (place) => steps[places[place]], survey);
        return {
          measure,
          gain: Math.max(
            0,
            ...columns.flatMap((values) => [gainOf(values, nodes), sumBy(lines, (line) => gainOnLine(values, line))]),
          ),
        };
      });
      const doubt = sumBy(nodes, ({ hits, misses }) => sequenceBits(hits.length, misses.length));
      const least = Math.max(GAIN.bits, doubt * (recalledFor(target).length > 0 ? GAIN.overHindsight : GAIN.share));
      if (rated.every(({ gain }) => gain < least)) continue;
      for (const concept of recalledFor(target)) replaced.add(concept);
      for (const { measure, gain } of rated) if (gain >= GAIN.companion) increment(gains, measure, gain);
    }
    const best = cheapestFew([...gains.keys()], MOST.proposed, (measure) => -gains.get(measure)!);
    const concepts = best.flatMap((measure) => conceptsOf(measure, survey));
    if (concepts.length > 0) yield { concepts, replaces: [...replaced] };
  };
}

/** A long list of rewards may spell out a sum over things, and would then fail where the things are more. */
export function tallies(): Source {
  const proposed = new Set<string>();
  return function* (survey): Iterable<Proposal> {
    const ways = survey.simulator.model.payoffs.flatMap((payoff) =>
      payoff.amount ? [] : (payoff.ways ?? [{ ...payoff, probability: 1 }]),
    );
    if (new Set(ways.flatMap(({ ends, reward }) => (ends ? [] : reward))).size < LEAST_AMOUNTS) return;
    const { language } = survey.simulator;
    const states = spread(targetsOf(survey).steps, MOST.steps).map(({ before }) => before);
    const drafts = talliesFor(survey.simulator.model.payoffs, survey.comparison.signature, (goals) => {
      const matcher = new Matcher(language, goals);
      return states.some((state) => matcher.count(state) > 1);
    });
    const fresh = drafts.filter(({ words }) =>
      addNew(proposed, `${words.join()} ${Math.floor(Math.log2(survey.steps))}`),
    );
    if (fresh.length > 0) yield { concepts: drafts.flatMap((draft) => conceptsOf(draft, survey)), effects: [] };
  };
}

/** Each measure with its rows at each step. Of those that have the same, only the shortest. */
function valuesOfMeasures(
  steps: readonly Experience[],
  survey: Survey,
): { measure: Measure; rows: (readonly Row[])[] }[] {
  const [inquiry] = survey.inquiries;
  const all = cheapestFew(measuresFor({ ...inquiry, evidence: steps }), MOST.measures, draftBits).map((measure) => {
    const concepts = conceptsOf(measure, { ...survey, concepts: [], nameFor: (wanted) => `$${wanted}` });
    const language = languageWith(concepts, inquiry.language);
    const recollection = new Recollection(concepts, language);
    const facts = steps.map(({ trail, time }) =>
      language.facts(recollection.stateAt(trail, time), predicateOf(concepts.at(-1)!)),
    );
    return { measure, rows: facts.map(({ rows }) => rows), key: hashOf(facts.map(({ hash }) => hash)) };
  });
  return distinctBy(all, ({ key }) => key);
}

/** Nothing, if the theory has it. */
function conceptsOf({ earlier, ...draft }: Measure, survey: Survey): Concept[] {
  if (!earlier) return [newConcept(draft, 'measure', survey) ?? []].flat();
  const { counter } = earlier;
  const kept = newConcept({ ...earlier, clauses: [counterClause(SELF, counter)] }, 'counter', survey);
  const speed =
    kept && newConcept({ ...draft, clauses: calling(draft.clauses, EARLIER, kept.name) }, 'measure', survey);
  return speed ? [{ ...kept, counter }, speed] : [];
}

/** The cases, and for each action and verdict of the laws, how they went. */
function casesOf(
  target: Target,
  places: readonly number[],
  steps: readonly Experience[],
  { comparison }: Survey,
): { cases: Case[]; nodes: Node[]; lines: Line[] } {
  const { sorts, happened, amounts } = target;
  const sort = sorts.find(isEntity);
  const cases = places
    .flatMap((i, place): Case[] =>
      sort
        ? entitiesOfSort(steps[i].before, comparison.signature, sort).map((thing) => ({ place, thing }))
        : [{ place }],
    )
    .slice(0, MOST.cases);
  const isAbout =
    ({ thing }: Case) =>
    (row: Row): boolean =>
      thing === undefined || row.includes(thing);
  const came = (each: Case): boolean => happened[places[each.place]].some(isAbout(each));
  const kindOf = (each: Case): string => {
    const { predicate, row } = steps[places[each.place]].action;
    return [predicate, row.includes(each.thing!), verdictOn(target, places[each.place], isAbout(each))].join();
  };
  const kinds = [...grouped(cases.keys(), (i) => kindOf(cases[i])).values()];
  const lines = kinds.map((own) =>
    own.flatMap((index) => {
      const amount = amounts?.[places[cases[index].place]].find(({ row }) => isAbout(cases[index])(row));
      return amount ? { ...amount, index } : [];
    }),
  );
  const nodes = kinds.map((own) => ({
    hits: own.filter((i) => came(cases[i])),
    misses: own.filter((i) => !came(cases[i])),
  }));
  return { cases, lines, nodes: nodes.filter(({ hits, misses }) => hits.length > 0 && misses.length > 0) };
}

/** Whether the measure speaks of the case's thing or of the action's, how far it is from each bare reading, and its numbers. */
function columnsOf(
  { sorts }: Measure,
  rows: readonly (readonly Row[])[],
  cases: readonly Case[],
  stepAt: (place: number) => Experience,
  { comparison }: Survey,
): Float64Array[] {
  const bounds = [...comparison.quantities.values()]
    .filter(({ sorts: own }) => own.join() === 'number')
    .slice(0, MOST.bounds);
  const values = cases.map(({ place, thing }) => {
    const { before, action } = stepAt(place);
    const about = (things: Row): Row | undefined =>
      rows[place].find((row) => row.some((symbol, i) => isEntity(sorts[i]) && things.includes(symbol)));
    const own = about(thing === undefined ? action.row : [thing]);
    const row = own ?? about(action.row) ?? rows[place][0] ?? [];
    const numbers = row.flatMap((symbol, i) => (isQuantity(sorts[i]) ? amountIn(symbol, comparison.symbols) : []));
    const margins = bounds.map(({ predicate }) => {
      const [bound] = before.facts(predicate).rows;
      return bound ? numbers[0] - amountIn(bound[0], comparison.symbols)[0] : NaN;
    });
    return [Number(own !== undefined), ...margins, ...numbers];
  });
  const width = values.reduce((most, { length }) => Math.max(most, length), 0);
  return indices(width).map((k) => Float64Array.from(values, (own) => own[k] ?? NaN));
}

function gainOf(values: Float64Array, nodes: readonly Node[]): number {
  const column = new Column(values, 0);
  const price = Math.log2(column.levels.length || 1);
  return sumBy(nodes, (node) => Math.max(0, (bestSplit(column, node, false)?.gain ?? 0) - price));
}

/** The bits that the values save in telling the amounts, beside what those were before. */
function gainOnLine(values: Float64Array, all: Line): number {
  const line = all.filter(({ index }) => Number.isFinite(values[index]));
  if (line.length < MISSES.least) return 0;
  const columnOf = (at: (each: Line[number]) => number): Float64Array => Float64Array.from(line, at);
  const [known, wanted] = [[columnOf(() => 1), columnOf(({ old }) => old)], columnOf(({ value }) => value)];
  const [before, after] = [known, [...known, columnOf(({ index }) => values[index])]].map(
    (each) => regress(each, wanted).loss,
  );
  const left = Math.max(LEFT.least, after / before);
  return before > LEFT.least * LEFT.least * dot(wanted, wanted) && left < LEFT.most
    ? (-line.length * Math.log2(left)) / 2
    : 0;
}
