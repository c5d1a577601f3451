// A law adds one fact and deletes another where people say that something changes: "x falls by 1".
import { termKey } from '../../logic/canonical.js';
import { argsOf, indicatorOf, isGround, isList, isVariable, list, literal, nameOf } from '../../logic/term.js';
import { variablesOf, type Literal, type Term } from '../../logic/term.js';
import { listed } from '../words.js';
import { addendsOf, sumText } from './formula.js';
import type { Glossary } from './glossary.js';
import type { Phrases } from './phrases.js';

export interface Effects {
  /** Its arguments are not free to take any value. */
  readonly action?: Literal;
  readonly adds: readonly Literal[];
  readonly deletes: readonly Literal[];
  readonly conditions: readonly Literal[];
  /** Whatever else the sentence says. */
  readonly others?: readonly Literal[];
}

/** A phrase for each change, and the conditions that those do not imply. */
export function changesOf(
  effects: Effects,
  glossary: Glossary,
  say: Phrases,
): { changes: string[]; conditions: Literal[] } {
  const { action = 'true', conditions, others = [] } = effects;
  const [adds, deletes] = [unmirrored(effects.adds, effects.deletes), unmirrored(effects.deletes, effects.adds)];
  const [replaced, implied] = [new Set<Literal>(), new Set<Literal | undefined>()];
  const told = adds.map((added) => {
    const deleted = predecessorOf(added, effects, glossary);
    if (!deleted) return say.of(added);
    const old = glossary.valueColumnsOf(deleted).map((i) => argsOf(deleted)[i]);
    const condition = conditions.find((goal) => isSame(goal, deleted));
    // One value goes and another comes, but the slot may have held a third.
    if (!isItself(deleted, glossary) && old.every(isGround) && !condition) return say.of(added);
    replaced.add(deleted);
    if (isItself(deleted, glossary)) return ofReading(added, glossary, say);
    if (old.length > 1 || glossary.isKind(added)) {
      implied.add(condition);
      return `${say.term(deleted)} becomes ${say.term(added)}`;
    }
    const isIn = (terms: readonly Term[]): boolean =>
      [...variablesOf(old)].some((name) => variablesOf(terms).has(name));
    const isFree = isPattern(old[0]) && !isIn([action]);
    if (isFree) implied.add(condition);
    const rest = [...adds, ...others, ...[...conditions, ...deletes].filter((goal) => !isSame(goal, deleted))];
    return ofValue(added, !condition || (isFree && isIn(rest)) ? old[0] : undefined, glossary, say);
  });
  const ended = deletes.filter((fact) => !replaced.has(fact));
  // All that was said of a thing goes with it.
  const things = ended
    .filter((fact) => glossary.isKind(fact) && argsOf(fact).length > 1)
    .map((fact) => argsOf(fact)[0]);
  const gone = ended.filter((fact) => !things.some((thing) => isSame(thing, argsOf(fact)[0] ?? 0)));
  for (const fact of ended.filter((each) => !gone.includes(each))) {
    const rest = variablesOf([action, ...adds, ...others, ...conditions.filter((goal) => !isSame(goal, fact))]);
    const isOpen = (arg: Term, i: number): boolean => isVariable(arg) && rest.has(arg.name) === (i === 0);
    if (glossary.isKind(fact) && argsOf(fact).every(isOpen)) implied.add(conditions.find((goal) => isSame(goal, fact)));
  }
  const lost = gone.filter((fact) => isItself(fact, glossary));
  const subjects = listed(lost.map((fact) => say.term(glossary.readingIn(fact)!.subject)));
  return {
    changes: [
      ...told,
      ...things.map((thing) => `${say.term(thing)} is gone`),
      ...gone.filter((fact) => !lost.includes(fact)).map((fact) => say.of(fact, 'no longer')),
      ...(lost.length > 0
        ? [`${subjects} ${lost.length > 1 ? 'do not keep their values' : 'does not keep its value'}`]
        : []),
    ],
    conditions: conditions.filter((goal) => !implied.has(goal)),
  };
}

/** That `not_lit(Lamp)` comes goes without saying where `lit(Lamp)` goes. */
function unmirrored(facts: readonly Literal[], opposites: readonly Literal[]): Literal[] {
  const denied = (fact: Literal): Literal => literal(nameOf(fact).replace(/^not[_-]/, ''), argsOf(fact));
  return facts.filter((fact) => !opposites.some((each) => !isSame(each, fact) && isSame(each, denied(fact))));
}

/** The deleted fact that differs from this one only in its values, if the two are the only such. */
function predecessorOf(added: Literal, { adds, deletes }: Effects, glossary: Glossary): Literal | undefined {
  const columns = glossary.valueColumnsOf(added);
  const keyOf = (fact: Literal): Term => list(argsOf(fact).filter((_, i) => !columns.includes(i)));
  const isLike = (fact: Literal): boolean =>
    indicatorOf(fact) === indicatorOf(added) && isSame(keyOf(fact), keyOf(added));
  const [coming, going] = [adds.filter(isLike), deletes.filter(isLike)];
  return columns.length > 0 && coming.length === 1 && going.length === 1 ? going[0] : undefined;
}

/** Whether it says that a reading has the value that it has, as `x(x)`. */
function isItself(fact: Literal, glossary: Glossary): boolean {
  const reading = glossary.readingIn(fact);
  return reading !== undefined && isSame(reading.subject, reading.value);
}

function ofReading(added: Literal, glossary: Glossary, say: Phrases): string {
  const { subject, value } = glossary.readingIn(added)!;
  const addends = addendsOf(say.blanked(value));
  const own = addends.find(({ isNegative, term }) => !isNegative && isSame(term, subject));
  const rest = addends.filter((each) => each !== own);
  if (!own || rest.length === 0) return `${say.term(subject)} becomes ${say.term(value)}`;
  const kept = rest.filter(({ isNegative, term }) => !isNegative || !isSame(term, subject));
  if (kept.length > 0 && kept.length < rest.length) return `${say.term(subject)} becomes ${sumText(kept)}`;
  const [{ isNegative, term }] = rest;
  return rest.length === 1 && (isNegative || typeof term === 'number')
    ? `${say.term(subject)} ${isNegative ? 'falls' : 'rises'} by ${say.term(term)}`
    : `${say.term(subject)} changes by ${sumText(rest)}`;
}

function ofValue(added: Literal, old: Term | undefined, glossary: Glossary, say: Phrases): string {
  const [column] = glossary.valueColumnsOf(added);
  const [from, to] = [old === undefined ? '' : `from ${say.term(old)} `, say.term(argsOf(added)[column])];
  const mover = say.moverOf(added);
  if (mover) return `${mover} moves ${from}to ${to}`;
  const subject = say.term(literal(nameOf(added), argsOf(added).toSpliced(column, 1)));
  return from ? `${subject} goes ${from}to ${to}` : `${subject} becomes ${to}`;
}

function isPattern(term: Term): boolean {
  return isVariable(term) || (isList(term) && term.items.every(isVariable));
}

function isSame(a: Term, b: Term): boolean {
  return termKey(a) === termKey(b);
}
