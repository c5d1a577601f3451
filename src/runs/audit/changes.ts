// What changed otherwise than the theory says.
import { grouped } from '../../logic/collections.js';
import { indicatorOf } from '../../logic/term.js';
import { significant } from '../../numeric/statistics.js';
import { drawnIn, isProcess } from '../../planning/model.js';
import { isShared } from '../../planning/context.js';
import type { Change } from '../../theory/laws/changes.js';
import { sharesOf } from '../../theory/processes/division.js';
import { isExact } from '../../theory/quantities/noise.js';
import type { Finding } from '../../agent/audit.js';
import type { Quantity } from '../../theory/quantities/quantity.js';
import type { Theory } from '../../theory/theory.js';
import { cutShort } from '../../views/tuples.js';
import { counted, listed, whole } from '../../views/words.js';
import { isMissed, type Judgement } from './judgement.js';
import { nameIn, type Predictor } from './predictor.js';

const NAMES_SHOWN = 8;

/** A finding for each predicate that was missed, the most often missed first. */
export function unexplainedChanges(judgements: readonly Judgement[], predictor: Predictor, stalls: boolean): Finding[] {
  const misses = judgements.filter(isMissed).flatMap((judgement) =>
    [...grouped(judgement.unexplained, ({ atom }) => atom.predicate)].map(([predicate, errors]) => ({
      predicate,
      errors,
      judgement,
    })),
  );
  return [...grouped(misses, ({ predicate }) => predicate)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([predicate, own]) => {
      const { judgement, errors } = own.at(-1)!;
      const { number, action } = judgement.moment;
      const count = `${nameIn(predicate)} goes otherwise than predicted in ${whole(own.length)} of ${counted(judgements.length, 'step')}`;
      const example = `At step ${number}, after ${predictor.textOf(action)}, ${errorText(errors, judgement, predictor)}`;
      return { kind: 'change', stalls, text: `${count}. ${example}.` };
    });
}

/** Shorter or better laws may lie beyond a limit of the search. */
export function cutSearches({ cutShort: topics = [] }: Theory): Finding[] {
  const text = `The search for the laws of ${listed(cutShort(topics, NAMES_SHOWN, nameIn))} reached its limit with changes left to explain.`;
  return topics.length > 0 ? [{ kind: 'search', stalls: false, text }] : [];
}

/** They may be drawn at random, but the record cannot show that no formula gives them. */
export function drawnNumbers({ laws }: Theory): Finding[] {
  const predicates = [...new Set(drawnIn(laws).map(({ predicate }) => predicate))];
  const text = `No formula was found for the ${listed(cutShort(predicates, NAMES_SHOWN, nameIn))} of a new thing. The laws give usual numbers, and any others count as predicted.`;
  return predicates.length > 0 ? [{ kind: 'approximation', stalls: true, text }] : [];
}

/** The actions that have no law: those after which something changed unexplained, then the idle and the untried. */
export function lawlessActions(judgements: readonly Judgement[], predictor: Predictor): Finding[] {
  const { laws, concepts } = predictor.knowledge.theory;
  const { signature, simulator } = predictor;
  // Where there is no choice of action, a process is all the law that it can have.
  if (signature.actions.size === 1 && laws.length > 0 && laws.every(isProcess)) return [];
  const own = laws.flatMap((law) =>
    isShared(law) ? sharesOf(law, signature.actions.keys(), simulator.language) : law,
  );
  const causes = [...own, ...concepts.flatMap(({ counter }) => counter ?? [])];
  const lawful = new Set(causes.flatMap(({ action }) => (action ? indicatorOf(action) : [])));
  const steps = grouped(judgements, ({ moment }) => moment.action.predicate);
  const kinds = grouped(
    [...predictor.signature.actions.keys()].filter((action) => !lawful.has(action)),
    (action) => (!steps.has(action) ? 'untried' : steps.get(action)!.some(isMissed) ? 'working' : 'idle'),
  );
  const namesOf = (actions: readonly string[], conjunction: string): string =>
    listed(cutShort(actions, NAMES_SHOWN, nameIn), conjunction);
  return [...kinds].map(([kind, actions]) => {
    const own = actions.flatMap((action) => steps.get(action) ?? []);
    const texts = {
      working: `There is no law for ${namesOf(actions, 'or')}, though facts changed in ${whole(own.filter(isMissed).length)} of ${counted(own.length, 'such step')}.`,
      idle: `No effect of ${namesOf(actions, 'or')} was seen, in ${counted(own.length, 'step')}.`,
      untried: `No audited step tries ${namesOf(actions, 'or')}.`,
    };
    return { kind: 'action', stalls: false, text: texts[kind] };
  });
}

/** A run of bad luck looks like a change of the rules. So one counts only while sure laws have been right ever since. */
export function changesBorneOut(
  judgements: readonly Judgement[],
  { changes = {}, laws }: Theory,
): Record<string, number> {
  const hasHeld = ([action, step]: [string, number]): boolean =>
    !laws.some((law) => law.chance && indicatorOf(law.action) === action) &&
    !judgements.some((each) => each.moment.action.predicate === action && each.moment.number >= step && isMissed(each));
  return Object.fromEntries(Object.entries(changes).filter(hasHeld));
}

export function changedRules(changes: Readonly<Record<string, number>>): Finding[] {
  return Object.entries(changes).map(([action, step]) => ({
    kind: 'world',
    stalls: false,
    text: `The rules of ${nameIn(action)} changed near step ${whole(step)}, for no known cause. Its laws and their counts are of the steps since.`,
  }));
}

/** What the theory leaves to hidden properties and to the noise of readings. */
export function excuses(judgements: readonly Judgement[], { comparison, knowledge }: Predictor): Finding[] {
  const { approximated = [] } = knowledge.theory;
  const [firstSights, close] = (['first sight', 'noise'] as const).map(
    (kind) => judgements.filter(({ excuse }) => excuse === kind).length,
  );
  const tolerancesOf = (quantities: readonly Quantity[]): string => {
    const textOf = (quantity: Quantity): string =>
      `${significant(Math.max(...comparison.noise.tolerances(quantity)), 2)} for ${nameIn(quantity.predicate)}`;
    return listed(cutShort(quantities, NAMES_SHOWN, textOf));
  };
  const inexact = [...comparison.quantities.values()].filter((each) => !isExact(comparison.noise.tolerances(each)));
  const rough = inexact.filter(({ predicate }) => approximated.includes(predicate));
  const noisy = inexact.filter((each) => !rough.includes(each));
  const cause = noisy.some((each) => comparison.noise.isNoisy(each)) ? 'noisy' : 'rounded';
  const thresholds =
    close > 0 ? ` That noise could also account for ${counted(close, 'step')} that went otherwise.` : '';
  const findings: [boolean, Finding['kind'], string][] = [
    [
      rough.length > 0,
      'approximation',
      `Some formulas are only approximations: they leave more than noise unexplained. They count as right within ${tolerancesOf(rough)}.`,
    ],
    [
      firstSights > 0,
      'hidden',
      `An object's hidden property is not known until a step shows it, so ${counted(firstSights, 'such step')} could not be predicted.`,
    ],
    [
      noisy.length > 0,
      'misperception',
      `Readings are ${cause}, and count as predicted within ${tolerancesOf(noisy)}.${thresholds}`,
    ],
  ];
  return findings.flatMap(([applies, kind, text]) =>
    applies ? [{ kind, stalls: kind === 'approximation', text }] : [],
  );
}

function errorText(errors: readonly Change[], { moment }: Judgement, predictor: Predictor): string {
  const { comparison } = predictor;
  const { added, atom } = errors[0];
  const [text, held] = [predictor.textOf(atom), comparison.has(moment.before, atom)];
  if (!added) return held ? `${text} ceased to hold, unforeseen` : `${text} was due, and did not come`;
  if (!comparison.quantities.has(atom.predicate))
    return held ? `${text} was due to end, and stayed` : `${text} came unforeseen`;
  const due = errors.find((each) => !each.added && comparison.subjectOf(each.atom) === comparison.subjectOf(atom));
  return `it was ${text}, where the theory gave ${due ? predictor.textOf(due.atom) : 'no value'}`;
}
