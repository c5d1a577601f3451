import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, indicatorOf, nameOf, type Literal } from '../../logic/term.js';
import { factsIn, lacking } from '../../theory/concepts/transition.js';
import { aligned, firstOf } from '../words.js';
import type { Theory } from './theory.js';

const CONCEPTS_SHOWN = 6;
const STEPS_SHOWN = 12;

/** The best of what ADC found, as lines for the terminal. */
export function account(theory: Theory): string[] {
  const best = (title: string, wanted: (concept: Theory['concepts'][number]['concept']) => boolean): string[] => {
    const all = theory.concepts
      .filter(({ concept }) => wanted(concept))
      .sort((a, b) => b.concept.support - a.concept.support);
    const names = all.map(({ clause }) => printTerm(nameOf(clause.head)));
    return all.length === 0 ? [] : ['', title, ...firstOf(names, CONCEPTS_SHOWN).map((line) => `  ${line}`)];
  };
  return [
    ...best('Objects:', ({ span, parameters }) => span === 'moment' && parameters.length <= 1),
    ...best('Relations:', ({ span, parameters }) => span === 'moment' && parameters.length > 1),
    ...best(
      'What actions do:',
      ({ span, body }) => span === 'transition' && lacking(factsIn('then', body), factsIn('before', body)).length > 0,
    ),
    ...firstSkill(theory),
  ];
}

/** Each action of the first skill beside what holds before it. */
function firstSkill({ skills: [skill], states }: Theory): string[] {
  if (!skill) return [];
  const meaningOf = (state: Literal): string => {
    const clause =
      typeof states === 'string' ? undefined : states.find(({ head }) => argsOf(head)[0] === argsOf(state)[0]);
    const names =
      clause?.body.filter((goal) => indicatorOf(goal) !== '\\+/1').map((goal) => printTerm(nameOf(goal))) ?? [];
    return names.length === 0
      ? printTerm(state)
      : [...names.slice(0, 3), ...(names.length > 3 ? ['...'] : [])].join(', ');
  };
  const visited = skill.asRule.body.filter((goal) => indicatorOf(goal) === 'state/1');
  const rows = visited.map((state, i) => [
    i < skill.actions.length ? printTerm(skill.actions[i]) : 'done',
    `when ${meaningOf(state)}`,
  ]);
  const lines = (rows.length > 0 ? aligned(rows) : []).map((line) => `  ${line}`);
  return ['', 'Skill 1:', ...(lines.length > STEPS_SHOWN ? [...lines.slice(0, STEPS_SHOWN), '  ...'] : lines)];
}
