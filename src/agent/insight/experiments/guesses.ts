// Arguments for an action that has never worked. Preconditions are facts about the arguments, so the best guess is a
// tuple that many facts tie together. These serve in any state of any world. Where its limits allow, `first-success/`
// goes first, since it can also plan the facts that a guess needs.
import type { Random } from '../../../logic/random.js';
import type { Row } from '../../../planning/facts.js';
import type { State } from '../../../planning/state.js';

/** Facts that are tried for each argument of the tuple. */
const TRIES = 6;

/** A tuple built from facts, each joined to those before where it can be. */
export function tiedTuple(state: State, choices: readonly Row[], random: Random): Row {
  const relations = [...state.relations.values()].filter(({ rows }) => rows[0]?.length > 0);
  let args: readonly (number | undefined)[] = choices.map(() => undefined);
  for (let tries = TRIES * choices.length; tries > 0 && relations.length > 0 && args.includes(undefined); tries--) {
    const facts = random.pick(relations);
    const [given, arity] = [args.filter((arg) => arg !== undefined), facts.rows[0].length];
    const rows: Row[] = [];
    if (given.length === 0 || (arity === 1 && tries < TRIES * choices.length * 0.6)) rows.push(random.pick(facts.rows));
    else {
      const position = random.int(arity);
      const value = random.pick(given);
      facts.some(
        1 << position,
        facts.rows[0].map(() => value),
        (row) => (rows.push(row), false),
      );
    }
    if (rows.length > 0) args = placed(random.pick(rows), args, choices, random) ?? args;
  }
  return args.map((arg, i) => arg ?? random.pick(choices[i]));
}

/** The best tuple that changing one argument at a time leads to. */
export function climbed(
  start: Row,
  choices: readonly Row[],
  merit: (args: Row) => number,
  tries: number,
  random: Random,
): Row {
  let [best, bestMerit] = [start, merit(start)];
  const moves = random.shuffled(choices.flatMap((options, position) => options.map((value) => ({ position, value }))));
  for (const { position, value } of moves.slice(0, tries)) {
    const twin = best.findIndex((each, i) => each === value && choices[i].includes(best[position]));
    const next = twin < 0 ? best.with(position, value) : best.with(position, value).with(twin, best[position]);
    const nextMerit = merit(next);
    if (nextMerit > bestMerit) [best, bestMerit] = [next, nextMerit];
  }
  return best;
}

function placed(
  row: Row,
  args: readonly (number | undefined)[],
  choices: readonly Row[],
  random: Random,
): (number | undefined)[] | undefined {
  const filled = [...args];
  for (const symbol of row) {
    if (filled.includes(symbol)) continue;
    const free = choices.flatMap((options, i) => (filled[i] === undefined && options.includes(symbol) ? [i] : []));
    if (free.length === 0) return undefined;
    filled[random.pick(free)] = symbol;
  }
  return filled;
}
