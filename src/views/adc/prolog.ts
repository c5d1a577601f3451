// The text of theory.pl.
import { printClause, printTerm } from '../../logic/syntax/printer.js';
import { indicatorOf, literal, variable } from '../../logic/term.js';
import { actionGoal, backgroundSection, dynamic, borrowed, section, theoryText, unmetClauses } from '../prolog-text.js';
import type { ConceptClause } from './concept-clauses.js';
import { supportOf } from './statements.js';
import type { Theory } from './theory.js';

export function printTheory(theory: Theory): string {
  const { vocabulary } = theory.prior;
  const ofSpan = (span: string): string[] =>
    theory.concepts.filter(({ concept }) => concept.span === span).map(printConcept);
  return theoryText(theory.prior, [
    section('What the world reports. Assert the facts of a moment, then ask for a concept or for state(N).', [
      dynamic(vocabulary.indicators),
    ]),
    backgroundSection(theory.prior),
    section(`Goals. Assert ${theory.helpers.wanted}(Fact) for each fact of the goal.`, goalClauses(theory)),
    section('Concepts.', ofSpan('moment')),
    section(
      'Concepts about what actions do. Assert seen(T, Fact) and did(T, Action), where the action leads from T to T + 1.',
      [
        dynamic(['seen/2', 'did/2']),
        ...ofSpan('transition'),
        ...(ofSpan('transition').length > 0 ? [trueAtClause(theory)] : []),
      ],
    ),
    section('States.', [
      typeof theory.states === 'string'
        ? borrowed(theory.states)
        : theory.states.map(printClause).join('\n') || dynamic(['state/1']),
    ]),
    section(
      'Skills. do_action/1 is for reading: its actions are not Prolog goals that do anything.',
      skillClauses(theory),
    ),
  ]);
}

function printConcept({ concept, clause }: ConceptClause): string {
  return `% ${supportOf(concept)}\n${printClause(clause)}`;
}

function goalClauses({ prior, concepts, helpers, skills }: Theory): string[] {
  const goals = [...concepts.flatMap(({ concept }) => concept.body), ...skills.flatMap(({ asRule }) => asRule.body)];
  const clauses = unmetClauses(prior, helpers.wanted, goals.map(indicatorOf));
  return clauses ? [dynamic([`${helpers.wanted}/1`]), clauses] : [];
}

function trueAtClause({ prior, helpers }: Theory): string {
  const forget = [...prior.vocabulary.predicates.values()].map(({ name, types }) =>
    printTerm(
      literal(
        name,
        types.map(() => variable('_')),
      ),
    ),
  );
  const untable = prior.background.program.tabled.length > 0 ? 'abolish_all_tables, ' : '';
  return `% The goal held at that time. snapshot/1 puts the present facts back afterwards.
${helpers.trueAt}(Time, Goal) :-
    snapshot((
        forall(lists:member(Present, [${forget.join(', ')}]), retractall(Present)),
        forall(seen(Time, Fact), assertz(Fact)),
        ${untable}findall(Goal, Goal, Answers)
    )),
    ${untable}lists:member(Goal, Answers).`;
}

function skillClauses({ skills }: Theory): string[] {
  if (skills.length === 0) return [dynamic(['skill/2', 'do_action/1'])];
  return [
    dynamic(skills.flatMap(({ actions }) => actions.map(actionGoal).map(indicatorOf))),
    skills.map(({ asList }) => printClause(asList)).join('\n'),
    skills.map(({ asRule }) => printClause(asRule)).join('\n'),
  ];
}
