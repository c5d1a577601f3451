import type { Choice, Role } from '../../agent/adc/choices.js';
import type { Situation } from '../../agent/adc/representation.js';
import type { Outline } from '../../agent/adc/skills.js';
import { kindOf, termOf } from '../../agent/vocabulary.js';
import type { Action, Description } from '../../agent/world.js';
import { argsOf, list, literal, type Clause, type Literal } from '../../logic/term.js';
import { entityVariable, namedByStem, stemOf, typeOfVariable } from '../../theory/concepts/fragment.js';
import { actionGoal } from '../prolog-text.js';
import type { Lexicon } from './lexicon.js';

export interface SkillClauses {
  readonly actions: readonly Literal[];
  /** `skill(N, Steps)`. */
  readonly asList: Clause;
  /** `do_action(N)`, which also says what each action is done to. */
  readonly asRule: Clause;
}

export function skillClauses(
  outline: Outline,
  number: number,
  description: Description,
  lexicon: Lexicon,
): SkillClauses {
  const lifted = outline.skill.actions.map((action) => liftedAction(action, description));
  const actions = namedByStem(lifted, typeOfVariable).body;
  const stateOf = ({ state }: Situation): Literal[] => (state === undefined ? [] : [literal('state', [state])]);
  const sequence = (actionGoals: (action: Literal, step: Outline['steps'][number]) => Literal[]): Literal[] => [
    ...outline.steps.flatMap((step, i) => [...stateOf(step.situation), ...actionGoals(actions[i], step)]),
    ...stateOf(outline.last),
  ];
  const body = sequence((action, { choice, situation }) => [
    ...tellingRoles(choice, situation.choices).map(({ concept, filledBy }) =>
      lexicon.call(
        concept,
        filledBy.map((i) => argsOf(action)[i]),
      ),
    ),
    actionGoal(action),
  ]);
  return {
    actions,
    asList: { head: literal('skill', [number, list(sequence((action) => [action]))]), body: [] },
    asRule: { head: literal('do_action', [number]), body },
  };
}

function liftedAction([name, ...values]: Action, description: Description): Literal {
  const args = description.actions[name].map((type, i) =>
    typeof type === 'string' && kindOf(type) === 'entity'
      ? entityVariable(stemOf(type), termOf(values[i]))
      : termOf(values[i]),
  );
  return literal(name, args);
}

/** Few roles that tell a choice from the others of its kind. */
function tellingRoles(choice: Choice, choices: readonly Choice[]): Role[] {
  let rivals = choices.filter((other) => other !== choice && other.kind === choice.kind);
  const telling: Role[] = [];
  for (;;) {
    const sharers = (role: Role): Choice[] => rivals.filter(({ roles }) => roles.some(({ key }) => key === role.key));
    const [best] = choice.roles.toSorted(
      (a, b) => sharers(a).length - sharers(b).length || a.concept.body.length - b.concept.body.length,
    );
    if (!best || sharers(best).length === rivals.length) return telling;
    telling.push(best);
    rivals = sharers(best);
  }
}
