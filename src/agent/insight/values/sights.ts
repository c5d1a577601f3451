import { termKey } from '../../../logic/canonical.js';
import { ascending, memo } from '../../../logic/collections.js';
import { argsOf, isVariable, literal, type Literal } from '../../../logic/term.js';
import { MEASUREMENT } from '../../../theory/concepts/fragment.js';
import { availableActions } from '../../available-actions.js';
import type { Percept, Perception } from '../../perception.js';
import { kindOf, termOf } from '../../vocabulary.js';
import type { Action } from '../../world.js';
import type { Features } from './features.js';
import { BLANK, patternsIn } from './patterns.js';

/** An action without the names of its entities. */
export interface Move {
  /** Has `_` for each entity. */
  readonly action: Literal;
  /** Equal where `action` is. */
  readonly kind: string;
  /** The features of its entities. */
  readonly traits: readonly number[];
}

/** All percepts that have the same features and offer the same moves. */
export interface Sight {
  readonly features: readonly number[];
  readonly moves: readonly Move[];
}

export interface Glimpse {
  readonly sight: Sight;
  /** For each move, the actions that make it. */
  readonly actions: readonly (readonly Action[])[];
}

export function glimpseOf(percept: Percept, perception: Perception, features: Features): Glimpse {
  const { description } = perception.vocabulary;
  const { entities, facts, unmet, observation } = percept;
  const raw = [...facts, ...unmet];
  const shown = raw.map((fact) => perception.lifted(fact, entities));
  const readings = shown.flatMap((fact, i) =>
    argsOf(raw[i]).flatMap((value, position) =>
      typeof value === 'number' && argsOf(fact)[position] === MEASUREMENT ? [{ fact, position, value }] : [],
    ),
  );
  const { all, about } = patternsIn(shown, readings);
  const moves = new Map<string, { move: Move; actions: Action[] }>();
  for (const action of availableActions(description, observation)) {
    const [name, ...values] = action;
    const isEntity = (i: number): boolean => kindOf(description.actions[name][i]) === 'entity';
    const lifted = literal(
      name,
      values.map((value, i) => (isEntity(i) ? BLANK : termOf(value))),
    );
    const traits = values.flatMap((value, i) => {
      const entity = isEntity(i) ? entities.get(termKey(termOf(value))) : undefined;
      const accounts = entity && isVariable(entity) ? about.get(entity.name) : [];
      return accounts?.map((body) => features.ofArgument(i, body)) ?? [];
    });
    const move = { action: lifted, kind: termKey(lifted), traits: traits.sort((a, b) => a - b) };
    memo(moves, keyOfMove(move), () => ({ move, actions: [] })).actions.push(action);
  }
  const sorted = [...moves].sort(([a], [b]) => ascending(a, b)).map(([, each]) => each);
  return {
    sight: {
      features: [...new Set(all.map((body) => features.of(body)))].sort((a, b) => a - b),
      moves: sorted.map(({ move }) => move),
    },
    actions: sorted.map(({ actions }) => actions),
  };
}

/** Tells percepts apart by all but their measurements. */
export function viewKeyOf({ facts, entities }: Percept, perception: Perception): string {
  return facts.map((fact) => termKey(perception.lifted(fact, entities))).join();
}

export function keyOfMove({ kind, traits }: Move): string {
  return `${kind} ${traits.join()}`;
}

export function keyOfSight({ features, moves }: Sight): string {
  return `${features.join()};${moves.map(keyOfMove).join(';')}`;
}
