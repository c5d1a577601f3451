// A state and an action as a user gives them: in Prolog, or in the protocol's JSON.
import type { Vocabulary } from '../../agent/vocabulary.js';
import type { Action, Fact, Observation } from '../../agent/world.js';
import { InputError, placeOf, type Place } from '../../logic/input-error.js';
import { itemsOf } from '../../logic/syntax/directives.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { readSentences, type Sentence } from '../../logic/syntax/reader.js';
import {
  argsOf,
  indicatorOf,
  isList,
  isLiteral,
  nameOf,
  variablesOf,
  type Literal,
  type Term,
} from '../../logic/term.js';
import { linesOf } from '../../logic/text.js';
import { listed } from '../../views/words.js';
import { parseJson } from '../../worlds/json.js';
import { checkedObservation, placing, tuplesIn } from '../../worlds/protocol.js';

/** JSON begins so, and a Prolog list of facts does not. */
const JSON_START = /^\s*(?:\{|\[\s*["[])/;

export interface GivenState {
  readonly observation: Observation;
  /** Facts of `seen/2`, `did/2` and the theory's concepts. */
  readonly others: readonly Literal[];
}

/** `concepts` are the `name/arity` of those that facts may be given for. `wanted(Fact)` gives a goal. */
export function stateIn(
  given: string | readonly Fact[] | Observation,
  vocabulary: Vocabulary,
  concepts: readonly string[],
  file = 'the state',
): GivenState {
  const { description, predicates } = vocabulary;
  if (typeof given !== 'string' || JSON_START.test(given)) {
    return placing({ file }, () => {
      const data: unknown = typeof given === 'string' ? parseJson(given) : given;
      return { observation: checkedObservation(Array.isArray(data) ? { facts: data } : data, description), others: [] };
    });
  }
  const names = new Map(
    [...predicates].flatMap(([own, { name, types }]) => [own, name].map((each) => [`${each}/${types.length}`, own])),
  );
  const factOf = (term: Literal, place: Place): Fact => {
    const name = names.get(indicatorOf(term));
    if (name === undefined)
      throw new InputError(
        `the world has no predicate ${indicatorOf(term)}. It has ${listed(vocabulary.indicators)}`,
        place,
      );
    return placing(
      place,
      () => tuplesIn('facts', [[name, ...argsOf(term).map(valueOf)]], 'predicates', description)[0],
    );
  };
  const [facts, goal, others]: [Fact[], Fact[], Literal[]] = [[], [], []];
  for (const { term, place } of groundTermsIn(given, file)) {
    const [key, [wanted]] = [indicatorOf(term), argsOf(term)];
    if (['seen/2', 'did/2', ...concepts].includes(key)) others.push(term);
    else if (key === 'wanted/1' && !names.has(key) && isLiteral(wanted)) goal.push(factOf(wanted, place));
    else facts.push(factOf(term, place));
  }
  const observation = placing({ file }, () =>
    checkedObservation({ facts, goal: goal.length > 0 ? goal : null }, description),
  );
  return { observation, others };
}

export function actionIn(given: string | Action, { description }: Vocabulary): Action {
  const file = 'the action';
  const read = (text: string): unknown => {
    if (JSON_START.test(text)) return parseJson(text);
    const [first, another] = groundTermsIn(text, file);
    if (!first || another) throw new InputError('give exactly one', { file });
    return [nameOf(first.term), ...argsOf(first.term).map(valueOf)];
  };
  return placing(
    { file },
    () => tuplesIn('action', [typeof given === 'string' ? read(given) : given], 'actions', description)[0],
  );
}

/** They may be separated by full stops or commas, or be a list. */
function groundTermsIn(text: string, file: string): { term: Literal; place: Place }[] {
  return sentencesIn(text, file).flatMap((sentence) =>
    itemsOf(sentence.term).map((term) => {
      const place = placeOf(sentence);
      if (!isLiteral(term)) throw new InputError(`${printTerm(term)} is no fact`, place);
      if (variablesOf([term]).size === 0) return { term, place };
      throw new InputError(
        `${printTerm(term)} holds a variable. Put quotes around a name that begins with a capital`,
        place,
      );
    }),
  );
}

/** The last full stop is optional. */
function sentencesIn(text: string, file: string): Sentence[] {
  try {
    return readSentences(text, file);
  } catch (asGiven) {
    try {
      return readSentences(`${text}\n.`, file);
    } catch (closed) {
      throw closed instanceof InputError && closed.place.line! > linesOf(text).length ? asGiven : closed;
    }
  }
}

/** What is no value of the protocol comes out as an object, which its checks refuse. */
function valueOf(term: Term): unknown {
  if (isList(term)) return term.items.map(valueOf);
  if (typeof term !== 'object') return term;
  return 'value' in term ? term.value : { term: printTerm(term) };
}
