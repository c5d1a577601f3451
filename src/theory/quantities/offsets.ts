// Actions that differ only in how far they take a value, as four directions do, can share their laws through a table of
// those offsets. What one of them shows then serves all.
import { cheapest, distinctBy, grouped } from '../../logic/collections.js';
import { literal, parseIndicator, type Term } from '../../logic/term.js';
import { regress } from '../../numeric/least-squares.js';
import { extent } from '../../numeric/statistics.js';
import { newConcept, SELF } from '../insights/vocabulary.js';
import type { Experience } from '../laws/experience.js';
import type { Inquiry, Proposal, Survey } from '../laws/inquiry.js';
import { ACTION_SORT } from '../laws/pooling.js';
import { isAttribute, type Sort } from '../laws/signature.js';
import { type Amount, roundest, termFor } from './quantity.js';
import { shiftsIn, watchesFor, type Shift } from './shifts.js';

/** An offset is the way in which at least this share of an action's shifts go. */
const USUAL = 0.6;
const MOST_ROWS = 16;
/** The shifts of each way, and the standard errors between the ways, that show a push. */
const [LEAST_PUSHES, TELLING] = [8, 4];
/** The readings whose part in a shift is allowed for, and the share of a push that this may get wrong. */
const [MOST_READINGS, LEAST_DOUBT] = [8, 0.1];

type Moved = Shift & { readonly step: Experience };

/** The shifts of one quantity under one action, or under one value of its argument. */
interface Way {
  readonly key: Term;
  readonly shifts: readonly Moved[];
}

export function* offsetTables(survey: Survey): Iterable<Proposal> {
  const { inquiries, comparison } = survey;
  const shiftsOf = (inquiry: Inquiry): Moved[] =>
    watchesFor(inquiry).flatMap((watch) =>
      inquiry.evidence.flatMap((step) =>
        shiftsIn(step, watch).flatMap((shift) => (shift.old ? { ...shift, step } : [])),
      ),
    );
  const bare = inquiries.filter(({ action }) => parseIndicator(action).arity === 0);
  const byName = bare.map((each) => ({
    key: parseIndicator(each.action).name,
    shifts: shiftsOf(each),
  }));
  for (const { concepts, replaces, keys, arePushes, moved } of tablesFor(byName, ACTION_SORT, survey)) {
    const steps = bare.flatMap(({ action, evidence }) => (keys.includes(parseIndicator(action).name) ? evidence : []));
    const changed = steps.flatMap((step) =>
      comparison.differences(step, step.before).map(({ atom }) => atom.predicate),
    );
    // Equations may read each other, so readings that are pushed take all the others with them.
    const isSteered = (predicate: string): boolean =>
      !bare[0].signature.given?.has(predicate) ||
      (concepts.length > 0 && (predicate === moved || (arePushes && comparison.quantities.has(predicate))));
    const steered = [...new Set(changed)].filter(isSteered);
    if (concepts.length + steered.length > 0) yield { concepts, replaces, steered };
    // What was taken along may only react to the move, and must then be learned after it.
    const followers = [...(survey.steered ?? [])].filter((each) => each !== moved);
    if (followers.length > 0 && !arePushes && survey.errorBits > 0)
      yield { concepts: [], pooled: followers, effects: followers, isForLaws: true };
  }
  for (const inquiry of inquiries) {
    const sorts = inquiry.signature.actions.get(inquiry.action)!;
    const place = sorts.findIndex(isAttribute);
    const ways = [...grouped(place < 0 ? [] : shiftsOf(inquiry), ({ step }) => step.action.row[place])].map(
      ([symbol, own]) => ({
        key: inquiry.language.symbols.term(symbol),
        shifts: own,
      }),
    );
    for (const { concepts, replaces } of tablesFor(ways, sorts[place], survey))
      if (concepts.length > 0) yield { concepts, replaces, actions: [inquiry.action] };
  }
}

/** For the quantity that shifts most often, if several ways each take it by an offset of their own. */
function* tablesFor(
  ways: readonly Way[],
  sort: Sort,
  survey: Survey,
): Iterable<Pick<Proposal, 'concepts' | 'replaces'> & { moved: string; keys: Term[]; arePushes: boolean }> {
  const byPredicate = grouped(
    ways.flatMap(({ shifts }) => shifts),
    ({ atom }) => atom.predicate,
  );
  const tables = [...byPredicate.values()].flatMap(
    ([
      {
        watch: { quantity },
      },
    ]) => {
      const own = ways.map(({ shifts }) => shifts.filter(({ atom }) => atom.predicate === quantity.predicate));
      const usual = own.map(usualOffset);
      const { offsets, telling } = usual.some(Boolean) ? { offsets: usual, telling: 0 } : pushesIn(own, byPredicate);
      const rows = ways.flatMap(({ key }, i) => (offsets[i] ? [{ key, offset: offsets[i] }] : []));
      const distinct = distinctBy(rows, ({ offset }) => offset.join()).length;
      return distinct > 1 && rows.length <= MOST_ROWS ? [{ quantity, rows, telling }] : [];
    },
  );
  if (tables.length === 0) return;
  const { quantity, rows, telling } = cheapest(
    tables,
    (each) => -byPredicate.get(each.quantity.predicate)!.length - each.telling,
  );
  const sorts = quantity.valueColumns.map((column) => quantity.sorts[column]);
  const clauses = rows.map(({ key, offset }) => ({
    head: literal(SELF, [key, ...offset.map((amount, i) => termFor(amount, sorts[i] === 'vector'))]),
    body: [],
  }));
  const concept = newConcept({ words: ['offset'], sorts: [sort, ...sorts], clauses }, 'offsets', survey);
  const replaces = survey.concepts.filter(({ origin, sorts: [own] }) => origin === 'offsets' && own === sort);
  yield {
    ...(concept ? { concepts: [concept], replaces } : { concepts: [] }),
    moved: quantity.predicate,
    keys: rows.map(({ key }) => key),
    arePushes: telling > 0,
  };
}

function usualOffset(shifts: readonly Shift[]): Amount[] | undefined {
  const offsets = shifts.map(({ reading, old }) =>
    reading.values.map((value, i) => value.map((part, k) => part - old!.values[i][k])),
  );
  const [usual = []] = [...grouped(offsets, String).values()].sort((a, b) => b.length - a.length);
  return usual.length > 1 && usual.length >= USUAL * offsets.length ? usual[0] : undefined;
}

/**
 * Where a number never shifts alike twice: how hard each way pushes it, beside what the other readings account for.
 * The pushes run from -1 to 1, and `telling` is that reach in standard errors.
 */
function pushesIn(
  ways: readonly (readonly Moved[])[],
  byPredicate: ReadonlyMap<string, readonly Moved[]>,
): { offsets: (Amount[] | undefined)[]; telling: number } {
  const shifts = ways.flat();
  const none = { offsets: [], telling: 0 };
  if (ways.some(({ length }) => length < LEAST_PUSHES) || shifts[0].reading.values.flat().length > 1) return none;
  const columnOf = (valueOf: (shift: Moved) => number): Float64Array => Float64Array.from(shifts, valueOf);
  const readings = [...byPredicate.values()].slice(0, MOST_READINGS).map((own) => {
    const olds = new Map(own.map(({ step, old }) => [step, old!.values[0][0]]));
    return columnOf(({ step }) => olds.get(step) ?? 0);
  });
  const marks = ways.map((own) => columnOf((shift) => Number(own.includes(shift))));
  const fit = regress(
    [...marks, ...readings],
    columnOf(({ reading, old }) => reading.values[0][0] - old!.values[0][0]),
  );
  const pushes = ways.map((_, i) => fit.coefficient(i));
  const [low, high] = extent(pushes);
  const error = Math.sqrt(fit.loss / (shifts.length - readings.length) / Math.min(...ways.map(({ length }) => length)));
  const [middle, reach] = [(low + high) / 2, (high - low) / 2];
  if (!(reach > TELLING * error)) return none;
  const doubt = Math.max(LEAST_DOUBT, (TELLING * error) / reach) / 2;
  // The table is the same whichever number shows it.
  const offsets = pushes.map(
    (push) => ((push - middle) / reach) * (pushes.indexOf(low) < pushes.indexOf(high) ? 1 : -1),
  );
  return { offsets: offsets.map((offset) => [[roundest(offset - doubt, offset + doubt)]]), telling: reach / error };
}
