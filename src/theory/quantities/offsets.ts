// Actions that differ only in how far they take a value, as four directions do, can share their laws through a table of
// those offsets. What one of them shows then serves all.
import { cheapest, distinctBy, grouped } from '../../logic/collections.js';
import { literal, parseIndicator, type Term } from '../../logic/term.js';
import { newConcept, SELF } from '../insights/vocabulary.js';
import type { Inquiry, Proposal, Survey } from '../laws/inquiry.js';
import { ACTION_SORT } from '../laws/pooling.js';
import { isAttribute, type Sort } from '../laws/signature.js';
import { termFor, type Amount } from './quantity.js';
import { shiftsIn, watchesFor, type Shift } from './shifts.js';

/** An offset is the way in which at least this share of an action's shifts go. */
const USUAL = 0.6;
const MOST_ROWS = 16;

/** The shifts of one quantity under one action, or under one value of its argument. */
interface Way {
  readonly key: Term;
  readonly shifts: readonly Shift[];
}

export function* offsetTables(survey: Survey): Iterable<Proposal> {
  const { inquiries, comparison } = survey;
  const shiftsOf = (inquiry: Inquiry): { shift: Shift; args: readonly number[] }[] =>
    watchesFor(inquiry).flatMap((watch) =>
      inquiry.evidence.flatMap((step) =>
        shiftsIn(step, watch).flatMap((shift) => (shift.old ? { shift, args: step.action.row } : [])),
      ),
    );
  const bare = inquiries.filter(({ action }) => parseIndicator(action).arity === 0);
  const byName = bare.map((each) => ({
    key: parseIndicator(each.action).name,
    shifts: shiftsOf(each).map(({ shift }) => shift),
  }));
  for (const { concepts, replaces, keys } of tablesFor(byName, ACTION_SORT, survey)) {
    const steps = bare.flatMap(({ action, evidence }) => (keys.includes(parseIndicator(action).name) ? evidence : []));
    const changed = steps.flatMap((step) =>
      comparison.differences(step, step.before).map(({ atom }) => atom.predicate),
    );
    const steered = [...new Set(changed)].filter((predicate) => !bare[0].signature.given?.has(predicate));
    if (concepts.length + steered.length > 0) yield { concepts, replaces, steered };
  }
  for (const inquiry of inquiries) {
    const sorts = inquiry.signature.actions.get(inquiry.action)!;
    const place = sorts.findIndex(isAttribute);
    const ways = [...grouped(place < 0 ? [] : shiftsOf(inquiry), ({ args }) => args[place])].map(([symbol, own]) => ({
      key: inquiry.language.symbols.term(symbol),
      shifts: own.map(({ shift }) => shift),
    }));
    for (const { concepts, replaces } of tablesFor(ways, sorts[place], survey))
      if (concepts.length > 0) yield { concepts, replaces, actions: [inquiry.action] };
  }
}

/** For the quantity that shifts most often, if several ways each take it by an offset of their own. */
function* tablesFor(
  ways: readonly Way[],
  sort: Sort,
  survey: Survey,
): Iterable<Pick<Proposal, 'concepts' | 'replaces'> & { keys: Term[] }> {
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
      const rows = ways.flatMap(({ key, shifts }) => {
        const offset = usualOffset(shifts.filter(({ atom }) => atom.predicate === quantity.predicate));
        return offset ? [{ key, offset }] : [];
      });
      const distinct = distinctBy(rows, ({ offset }) => offset.join()).length;
      return distinct > 1 && rows.length <= MOST_ROWS ? [{ quantity, rows }] : [];
    },
  );
  if (tables.length === 0) return;
  const { quantity, rows } = cheapest(tables, (each) => -byPredicate.get(each.quantity.predicate)!.length);
  const sorts = quantity.valueColumns.map((column) => quantity.sorts[column]);
  const clauses = rows.map(({ key, offset }) => ({
    head: literal(SELF, [key, ...offset.map((amount, i) => termFor(amount, sorts[i] === 'vector'))]),
    body: [],
  }));
  const concept = newConcept({ words: ['offset'], sorts: [sort, ...sorts], clauses }, 'offsets', survey);
  const replaces = survey.concepts.filter(({ origin, sorts: [own] }) => origin === 'offsets' && own === sort);
  yield { ...(concept ? { concepts: [concept], replaces } : { concepts: [] }), keys: rows.map(({ key }) => key) };
}

function usualOffset(shifts: readonly Shift[]): Amount[] | undefined {
  const offsets = shifts.map(({ reading, old }) =>
    reading.values.map((value, i) => value.map((part, k) => part - old!.values[i][k])),
  );
  const [usual = []] = [...grouped(offsets, String).values()].sort((a, b) => b.length - a.length);
  return usual.length > 1 && usual.length >= USUAL * offsets.length ? usual[0] : undefined;
}
