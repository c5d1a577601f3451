import { takeCheapest } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { atomHash } from '../../planning/state.js';
import { chancesOf } from './chances.js';
import { Showing, type Change } from './changes.js';
import { countOf } from './conditions.js';
import { changesMadeBy, cover, type Cover, type Draft, type Grouping } from './cover.js';
import type { Fit, Inquiry, Lawgiver } from './inquiry.js';
import { pricesFor, type Prices } from './prices.js';
import { bitsOf, type Reference } from './reference.js';
import { Scope, type Step } from './scope.js';
import { isEntity, type Signature } from './signature.js';
import { lawOf, merged } from './statement.js';

/** The references followed at first, and when the laws found with those are long or wrong. */
const NEAR = 16;
const FAR = 64;
/** A body longer than this may be a patchwork for a condition that lies further out. */
const LONG_BODY_BITS = 36;
const RANGES = 2;
/** Fewer steps cannot tell one far-fetched law from another. */
const LEAST_PUZZLING_STEPS = 4;
/** A scope that ranges over entities keeps the steps that fit in this many cases. */
const MOST_RANGING_CASES = 900;

export function symbolicLawgiver(signature: Signature): Lawgiver {
  return {
    learn: learnLaws,
    agrees: (experience, { state }) =>
      state.hash === experience.after.hash || new Showing(experience, signature).changes(state).length === 0,
  };
}

/** The shortest laws that it can find for what one action does to the predicates that have no numbers. */
export function learnLaws(inquiry: Inquiry, given?: Prices): Fit {
  const { evidence, signature, language, action } = inquiry;
  const steps = evidence.map((experience): Step => {
    const showing = new Showing(experience, signature);
    return { showing, changes: new Map(showing.changes().map((change) => [atomHash(change.atom), change])) };
  });
  if (steps.every(({ changes }) => changes.size === 0)) return { laws: [], errorBits: 0 };
  const outcomes = new Map(
    steps.map(({ showing, changes }) => [showing.experience, sumBy(changes.keys(), (hash) => hash % 2 ** 32)]),
  );
  const prices = given ?? inquiry.prices ?? pricesFor(inquiry, (step) => outcomes.get(step));
  if (steps.filter(({ changes }) => changes.size > 0).length < prices.leastCases)
    return { laws: [], errorBits: prices.unexplained * sumBy(steps, ({ changes }) => changes.size) };
  const plain = new Scope(steps, {
    cases: evidence.map(({ before, action: { row } }) => ({ state: before, roots: row })),
    rootSorts: signature.actions.get(action)!,
    signature,
    language,
    touched: steps.map(({ changes }) => new Set([...changes.values()].flatMap(({ atom }) => atom.row))),
    news: steps.flatMap(({ changes }) => [...changes.values()].map(({ atom }) => atom)),
  });

  plain.table.grow(NEAR);
  let best = cover([plain], prices, 'outcomes');
  const consider = (scopes: Scope[], ...groupings: Grouping[]): void => {
    for (const grouping of groupings) {
      const rival = isPatchy(best, prices) ? cover(scopes, prices, grouping, best.bits) : best;
      if (rival.bits < best.bits) best = rival;
    }
  };
  // A law that holds by chance must say all that then happens, or its parts would come apart.
  const groupings: Grouping[] =
    best.drafts.some(({ wrong }) => countOf(wrong) > 0) && (prices.isChancy || inquiry.noisy)
      ? ['outcomes']
      : ['strands', 'outcomes'];
  const isPuzzling = (): boolean =>
    steps.length >= LEAST_PUZZLING_STEPS * prices.leastCases ** 2 && isPatchy(best, prices);
  const ranging = (steps.length >= LEAST_PUZZLING_STEPS ? rangesFor(plain, best) : []).map((range) =>
    scopeOver(range, plain),
  );
  if (ranging.length > 0) consider([plain, ...ranging], ...groupings);
  else consider([plain], ...groupings.slice(0, -1));
  const affected = best.drafts.flatMap(({ effects }) => effects.flatMap(({ args }) => args));
  if (isPuzzling() && plain.table.pursue(affected)) consider([plain, ...ranging], ...groupings);
  if (isPuzzling() && plain.table.grow(FAR)) consider([plain, ...ranging], ...groupings);

  const chances = chancesOf(best.drafts, prices.slack);
  return {
    laws: merged(best.drafts.map((draft) => lawOf(draft, inquiry, chances.get(draft)))),
    errorBits: best.errorBits,
  };
}

function isPatchy({ drafts, errorBits }: Cover, { slack }: Prices): boolean {
  const isDoubtful = ({ right, wrong }: Draft): boolean => countOf(wrong) > slack * countOf(right);
  return (
    (slack === 0 && errorBits > 0) ||
    drafts.some(isDoubtful) ||
    drafts.some(({ condition }) => condition.bits > LONG_BODY_BITS) ||
    repeatedKinds(drafts).size > 0
  );
}

/** The kinds of change that take more than one effect. */
function repeatedKinds(drafts: readonly Draft[]): Set<string> {
  const kinds = drafts.flatMap(({ effects }) => effects.map(({ added, predicate }) => `${added}${predicate}`));
  return new Set(kinds.filter((kind, i) => kinds.indexOf(kind) < i));
}

/** References that name several things, among them those whose changes the laws explain badly. */
function rangesFor(plain: Scope, { drafts }: Cover): Reference[] {
  const repeated = repeatedKinds(drafts);
  const isSound = ({ wrong, effects }: Draft): boolean =>
    countOf(wrong) === 0 && effects.every(({ args }) => args.every(({ single }) => single));
  const settled = new Set(drafts.filter(isSound).flatMap(changesMadeBy));
  const isTroubling = (change: Change): boolean =>
    !settled.has(change) || repeated.has(`${change.added}${change.atom.predicate}`);
  const troubles = plain.steps.map(({ changes }) => [...changes.values()].filter(isTroubling));
  const comesInNumbers = troubles.some((changes) =>
    changes.some((a, i) =>
      changes.slice(0, i).some((b) => a.added === b.added && a.atom.predicate === b.atom.predicate),
    ),
  );
  if (!comesInNumbers) return [];
  const scored = plain.table.references
    .filter(({ single, sort }) => !single && isEntity(sort))
    .map((range) => {
      const reached = troubles.flatMap((changes, i) =>
        changes.filter(({ atom }) => atom.row.some((symbol) => range.values[i].includes(symbol))),
      );
      const spread = sumBy(range.values, ({ length }) => length) / range.values.length;
      return { range, reached: new Set(reached), cost: bitsOf(range.needs) + spread };
    });
  const ranges: Reference[] = [];
  const left = new Set(troubles.flat());
  while (ranges.length < RANGES && scored.length > 0) {
    const merit = ({ reached, cost }: (typeof scored)[number]): number =>
      [...reached].filter((change) => left.has(change)).length + reached.size - cost / 100;
    const best = takeCheapest(scored, (each) => -merit(each));
    if (best.reached.size === 0) break;
    ranges.push(best.range);
    for (const change of best.reached) left.delete(change);
  }
  return ranges;
}

/** Steps that changed something are all kept, and the others while there is room. */
function scopeOver(range: Reference, plain: Scope): Scope {
  const indexes = plain.steps.map((_, i) => i);
  const isActive = (i: number): boolean => plain.steps[i].changes.size > 0;
  let room = MOST_RANGING_CASES;
  const idle = indexes.filter((i) => !isActive(i) && (room -= range.values[i].length) > 0);
  const scope = plain.over(range, [...indexes.filter(isActive), ...idle]);
  scope.table.grow(NEAR);
  return scope;
}
