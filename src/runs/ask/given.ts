// A state and an action as a user gives them: in Prolog, or in the protocol's JSON.
import { kindOf, type Vocabulary } from '../../agent/vocabulary.js';
import type { Action, Fact, Observation, Value } from '../../agent/world.js';
import { memo } from '../../logic/collections.js';
import { InputError, type Place } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, indicatorOf, isGround, isList, isLiteral, nameOf, type Literal, type Term } from '../../logic/term.js';
import { literalOf } from '../../views/tuples.js';
import { listed } from '../../views/words.js';
import { parseJson } from '../../worlds/json.js';
import { checkedObservation, placing, tuplesIn } from '../../worlds/protocol.js';
import { JSON_START, termsIn, type Typed } from './typed.js';

/** Prolog or JSON text, or data. */
export type Facts = string | readonly Fact[];

export interface GivenState {
  readonly observation: Observation;
  /** Facts of `seen/2`, `did/2` and the theory's concepts. */
  readonly others: readonly Literal[];
}

/**
 * `concepts` are the `name/arity` of those that facts may be given for. In Prolog, `wanted(Fact)` gives a goal, and
 * `truck(t1)` an object of a type.
 */
export function stateIn(
  given: Facts | Observation,
  vocabulary: Vocabulary,
  concepts: readonly string[],
  file = 'the state',
): GivenState {
  const { description } = vocabulary;
  if (typeof given !== 'string' || JSON_START.test(given)) {
    return placing({ file }, () => {
      const data: unknown = typeof given === 'string' ? parseJson(given) : given;
      const fields = (Array.isArray(data) || data === undefined ? { facts: data } : data) as Observation | null;
      const isConcept = (fact: Fact): boolean => concepts.includes(`${fact?.[0]}/${fact?.length - 1}`);
      const others = Array.isArray(fields?.facts) ? (fields.facts as Fact[]).filter(isConcept) : [];
      const own = others.length > 0 ? { ...fields, facts: fields!.facts.filter((fact) => !isConcept(fact)) } : fields;
      return { observation: checkedObservation(own, description), others: others.map(literalOf) };
    });
  }
  const known = new Set(vocabulary.indicators);
  const types = Object.values(description.actions).flat();
  const [facts, goal, others]: [Fact[], Fact[], Literal[]] = [[], [], []];
  const objects = new Map<string, Value[]>();
  for (const { term, place } of groundTermsIn(given, file)) {
    const [key, name, args] = [indicatorOf(term), nameOf(term), argsOf(term)];
    const isOwn = known.has(key) || args.length !== 1;
    if (['seen/2', 'did/2', ...concepts].includes(key)) others.push(term);
    else if (!isOwn && name === 'wanted' && isLiteral(args[0])) goal.push(factOf(args[0], vocabulary, place));
    else if (!isOwn && types.includes(name) && kindOf(name) === 'entity')
      memo(objects, name, () => []).push(valueOf(args[0]) as Value);
    else facts.push(factOf(term, vocabulary, place));
  }
  const fields = {
    facts,
    goal: goal.length > 0 ? goal : null,
    objects: objects.size > 0 ? Object.fromEntries(objects) : null,
  };
  return { observation: placing({ file }, () => checkedObservation(fields, description)), others };
}

/** Under the world's own name, or under that of theory.pl. */
export function factOf(term: Literal, vocabulary: Vocabulary, place: Place): Fact {
  const [name] =
    [...vocabulary.predicates].find(
      ([own, each]) => [own, each.name].includes(nameOf(term)) && each.types.length === argsOf(term).length,
    ) ?? [];
  if (name !== undefined) {
    const tuple = [name, ...argsOf(term).map(valueOf)];
    return placing(place, () => tuplesIn('facts', [tuple], 'predicates', vocabulary.description)[0]);
  }
  const cause =
    nameOf(term) === '\\+'
      ? 'only what holds can be given here. What is left out is false'
      : `the world has no predicate ${indicatorOf(term)}. It has ${listed(vocabulary.indicators)}`;
  throw new InputError(cause, place);
}

export function actionIn(given: string | Action, { description }: Vocabulary): Action {
  const file = 'the action';
  const read = (text: string): unknown => {
    if (JSON_START.test(text)) return parseJson(text);
    const [first, another] = groundTermsIn(text, file);
    if (!first || another) throw new InputError('give exactly one', { file });
    return [nameOf(first.term), ...argsOf(first.term).map(valueOf)];
  };
  return placing({ file }, () => {
    const tuple = typeof given === 'string' ? read(given) : given;
    if (!Array.isArray(tuple) || typeof tuple[0] !== 'string')
      throw new InputError('give a name and its arguments, such as ["grab","a"]', { file });
    if (Object.hasOwn(description.actions, tuple[0])) return tuplesIn('action', [tuple], 'actions', description)[0];
    const names = Object.entries(description.actions).map(([name, types]) => `${name}/${types.length}`);
    throw new InputError(`the world has no action ${printTerm(tuple[0])}. It has ${listed(names)}`, { file });
  });
}

function groundTermsIn(text: string, file: string): Typed[] {
  const terms = termsIn(text, file);
  const open = terms.find(({ term }) => !isGround(term));
  if (!open) return terms;
  const cause = `${printTerm(open.term)} holds a variable. Put quotes around a name that begins with a capital`;
  throw new InputError(cause, open.place);
}

/** What is no value of the protocol comes out as an object, which its checks refuse. */
export function valueOf(term: Term): unknown {
  if (isList(term)) return term.items.map(valueOf);
  if (typeof term !== 'object') return typeof term === 'bigint' ? Number(term) : term;
  return 'value' in term ? term.value : { term: printTerm(term) };
}
