// Where a question is asked: a state, and the steps of its episode that led to it.
import type { Percept, Perception } from '../../agent/perception.js';
import type { Vocabulary } from '../../agent/vocabulary.js';
import { WorldError, type Action, type Observation } from '../../agent/world.js';
import { grouped } from '../../logic/collections.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, indicatorOf, isLiteral, literal, nameOf, type Literal } from '../../logic/term.js';
import { isStored } from '../../theory/edition.js';
import type { Concept } from '../../theory/theory.js';
import type { Renaming } from '../../views/statement.js';
import { actionIn, factOf, stateIn, type Facts } from './given.js';
import type { Recorded } from './recorded.js';

export interface StateRequest extends Pick<Observation, 'objects' | 'actions'> {
  /** All that holds. It may include what is known of a hidden property, as `movable(a)`. */
  readonly facts: Facts;
  /** The episode's earlier steps, for a theory with timers or hidden properties, or a world that is partly out of sight. */
  readonly history?: readonly { readonly facts: Facts; readonly action: string | Action }[];
}

export interface Standpoint extends Recorded {
  /** Facts of hidden properties, under the agent's own names. */
  readonly assumed: readonly Literal[];
}

/** What the words of a request may refer to. */
export interface Terms {
  readonly vocabulary: Vocabulary;
  readonly concepts: readonly Concept[];
  readonly names: Renaming;
}

export function standpointIn(request: StateRequest, { vocabulary, concepts, names }: Terms, file?: string): Standpoint {
  const { facts, objects, actions, history } = request;
  const named = new Map(concepts.map((each) => [`${nameShown(each, names)}/${each.sorts.length}`, each]));
  const given = stateIn(typeof facts === 'string' ? facts : { facts }, vocabulary, [...named.keys()], file);
  const listed = (objects ?? actions) && stateIn({ facts: [], objects, actions }, vocabulary, [], file).observation;
  const now = {
    ...given.observation,
    objects: listed?.objects ?? given.observation.objects,
    actions: listed?.actions ?? given.observation.actions,
  };
  const assumed = given.others.flatMap((fact) => {
    const concept = named.get(indicatorOf(fact));
    if (!concept || concept.origin === 'history') return concept ? [literal(concept.name, argsOf(fact))] : [];
    const source = isStored(concept) ? 'the earlier steps. Give those, as did(0, Action)' : 'the facts. Give those';
    throw new InputError(`${printTerm(fact)} follows from ${source}`, { file: file ?? 'the state' });
  });
  const past = history ?? historyIn(given.others, now, vocabulary);
  if (!Array.isArray(past) || past.some((step) => typeof step !== 'object' || step === null))
    throw new InputError('"history" must be a list of steps, each with "facts" and "action"');
  const steps: NonNullable<StateRequest['history']> = past;
  return {
    observations: [...steps.map((step, i) => stateIn(step.facts, vocabulary, [], `step ${i + 1}`).observation), now],
    actions: steps.map(({ action }) => actionIn(action, vocabulary)),
    assumed,
  };
}

export function nameShown({ name }: Concept, names: Renaming): string {
  return Object.hasOwn(names, name) ? names[name] : name;
}

/** From `seen/2` and `did/2`, as theory.pl has them. A moment of which nothing is said was like the present. */
function historyIn(facts: readonly Literal[], now: Observation, vocabulary: Vocabulary): StateRequest['history'] {
  const [seen, did] = ['seen/2', 'did/2'].map((key) =>
    grouped(
      facts.filter((fact) => indicatorOf(fact) === key),
      (fact) => argsOf(fact)[0],
    ),
  );
  const place = { file: 'the state' };
  const stray = [...seen, ...did].find(
    ([time, own]) =>
      !Number.isInteger(time) ||
      (time as number) < 0 ||
      (time as number) + Number(nameOf(own[0]) === 'did') > did.size ||
      (nameOf(own[0]) === 'did' && own.length > 1) ||
      !own.every((fact) => isLiteral(argsOf(fact)[1])),
  );
  if (stray)
    throw new InputError(
      `${printTerm(stray[1][0])} does not fit. Give one did(Time, Action) for each step, counted from 0`,
      place,
    );
  return Array.from({ length: did.size }, (_, time) => ({
    facts: seen.get(time)?.map((fact) => factOf(argsOf(fact)[1] as Literal, vocabulary, place)) ?? now.facts,
    action: printTerm(argsOf(did.get(time)![0])[1]),
  }));
}

export async function perceived(
  observations: readonly Observation[],
  perception: Perception,
  file?: string,
): Promise<Percept[]> {
  const percepts = [];
  try {
    for (const observation of observations) percepts.push(await perception.perceive(observation));
  } catch (error) {
    throw error instanceof WorldError ? new InputError(`in this state, ${error.message}`, { file }) : error;
  }
  return percepts;
}
