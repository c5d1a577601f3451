import { printTerm } from '../../logic/syntax/printer.js';
import {
  argsOf,
  indicatorOf,
  literal,
  nameOf,
  parseIndicator,
  substitute,
  variable,
  variablesOf,
} from '../../logic/term.js';
import type { Clause, Literal, Term } from '../../logic/term.js';
import { isProcess, type Law, type Payoff } from '../../planning/model.js';
import type { Counter } from '../../theory/insights/history/counter.js';
import type { Concept, Insight, Origin, Skill, Support, Theory } from '../../theory/theory.js';
import { counted, listed, percent, whole } from '../words.js';
import { changesOf } from './changes.js';
import { formulaText } from './formula.js';
import { lonelyIn, type Glossary } from './glossary.js';
import { inlined, withoutShorthands, type Inlined, type Passage } from './inlining.js';
import { Phrases } from './phrases.js';

const ORIGINS: Record<Origin, string> = {
  graph: 'a pattern that recurs in what it saw',
  shared: 'conditions that several laws share',
  negation: 'the absence of something',
  recursion: 'a chain of any length',
  history: 'a hidden property that only history reveals',
  counter: 'a timer or a count that only history reveals',
  creation: 'things that come with new names',
  kind: 'all the things of one kind',
  offsets: 'actions that differ only in how far they take a value',
  measure: 'a count, a sum, an extreme or a speed',
  arrangement: 'a way in which things keep coming to rest',
  threshold: 'a bound on a quantity',
  plans: 'a part that things play in plans',
};

export function inventionOf({ step, origin }: Insight): string {
  return `Invented at step ${step}, for ${ORIGINS[origin]}.`;
}

const PROVIDED = ', provided that ';

interface Telling extends Inlined {
  readonly say: Phrases;
  /** The conditions after these opening words, and then the formulas that have names. Either may be lacking. */
  readonly proviso: (opening: string, conditions?: readonly Literal[]) => string;
}

/** Puts the parts of a theory into plain sentences. Variables appear under the names that they have. */
export class Narrator {
  /** Until a theory is audited, its counts are the learner's estimates, and go unsaid. */
  constructor(
    readonly glossary: Glossary,
    private readonly isAudited = false,
    /** Concepts that say less than their conditions would. */
    private readonly shorthands: readonly Clause[] = [],
  ) {}

  law(law: Law & Support): string {
    const { action, body, adds, deletes, chance } = this.inFull(law);
    const { say, shown, conditions, definitions, proviso } = this.telling({
      given: [action],
      body,
      results: [...adds, ...deletes],
    });
    const effects = {
      action: shown(action),
      adds: adds.map(shown),
      deletes: deletes.map(shown),
      conditions,
      others: definitions,
    };
    const told = changesOf(effects, this.glossary, say);
    const doubt = this.doubt(law);
    const odds = chance
      ? ` with a chance of ${percent(chance.probability)}${chance.each ? ' for each' : chance.one ? ' for just one case, drawn evenly' : ''},`
      : doubt && ` by a law that is ${doubt},`;
    const when = isProcess(law) ? 'At every step' : `After ${formulaText(shown(action))}`;
    const draws = (law.drawn ?? []).map(
      ({ predicate, low, high }) => `${parseIndicator(predicate).name} has been from ${low} to ${high}`,
    );
    const spread = draws.length > 0 ? ` Only usual numbers are given for what is new: ${listed(draws)}.` : '';
    return `${when},${odds} ${listed(told.changes)}${proviso(PROVIDED, told.conditions)}.${spread}`;
  }

  /** Of a theory's payoffs, the first that applies counts. */
  payoff(payoff: Payoff & Support, { payoffs, goalPayoff }: Pick<Theory, 'payoffs' | 'goalPayoff'>): string {
    const { action, body, amount, ends } = payoff;
    const reward = amount ? variable(amount.variable) : payoff.reward;
    const { say, shown, conditions, proviso } = this.telling({
      given: action ? [action] : [],
      body,
      results: [reward],
    });
    const brings = payoff.ways
      ? this.gamble(payoff)
      : `brings a reward of ${say.term(shown(reward))}${ends ? ' and ends the episode' : ''}${this.aside(payoff)}`;
    const own = actionOf(payoff);
    if (payoff.each && own) return `Doing ${formulaText(shown(action!))} brings a further ${payoff.reward}.`;
    if (payoff.each) return `A step brings a further ${payoff.reward} for each case${proviso(' in which ')}.`;
    const isOvertaken = payoffs
      .slice(0, payoffs.indexOf(payoff))
      .some((earlier) => !earlier.each && (!own || (actionOf(earlier) ?? own) === own));
    if (!own && conditions.length === 0) {
      const when = amount && !action ? ', by the readings after it' : '';
      return `${isOvertaken || goalPayoff ? 'Any other' : 'Every'} step ${brings}${when}${proviso('')}.`;
    }
    const sentence = `${own ? `doing ${formulaText(shown(action!))}` : 'a step'} ${brings}${proviso(action ? PROVIDED : ' if, after it, ')}.`;
    return isOvertaken ? `Otherwise, ${sentence}` : sentence[0].toUpperCase() + sentence.slice(1);
  }

  goalPayoff(payoff: Payoff & Support): string {
    return `Reaching the goal brings a reward of ${payoff.reward}${this.aside(payoff)}.`;
  }

  /** The clauses of one predicate. */
  definition(clauses: readonly Clause[]): string {
    const parts = clauses.map(({ head, body }) => {
      const { say, shown, proviso } = this.telling({ given: [head], body, results: [] });
      return { head: say.term(shown(head)), body: proviso('') };
    });
    if (parts.length === 1 && parts[0].body) return `${parts[0].head} means that ${parts[0].body}.`;
    const ways = parts.map(({ head, body }, i) => {
      const opening = i > 0 && head === parts[i - 1].head ? 'or' : `${head} ${i > 0 ? 'also ' : ''}holds`;
      return `${opening} ${body ? `if ${body}` : 'always'}`;
    });
    return `${ways.join('; ')}.`;
  }

  concept({ name, clauses, origin, counter, naming }: Concept): string {
    if (origin === 'offsets') return `${printTerm(name)} lists how far each way of acting takes a value.`;
    if (naming)
      return `${printTerm(clauses[0].head)} gives a name that nothing has yet, for a thing that a step makes.`;
    return counter ? this.counter(name, counter) : this.definition(clauses);
  }

  private counter(name: string, { kind, subjects, action, body, least, most, period, reset }: Counter): string {
    const [head, actions] = [
      literal(name, kind === 'age' ? [...subjects, variable('Age')] : subjects),
      action ? [action] : [],
    ];
    const naming = this.glossary.naming(actions, [head, ...body]);
    const named = (goal: Literal): Literal => substitute(goal, naming);
    const { say, shown, proviso } = this.telling({
      given: [head, ...actions].map(named),
      body: body.map(named),
      results: [],
    });
    const event = listed(
      [...actions.map((each) => `${say.term(shown(named(each)))} is done`), proviso('')].filter(Boolean),
    );
    const range = least === most ? least : most === undefined ? `${least} or more` : `${least} to ${most}`;
    const steps = `${range} ${most === 1 ? 'step' : 'steps'}`;
    const span = reset ? `the episode, since any last ${nameOf(reset)},` : 'the episode';
    const meaning = {
      times: `${span} has had ${steps}${period ? `, beyond a multiple of ${period},` : ''} in which ${event}`,
      streak: `it is now ${steps} in a row that ${event}`,
      age: `it is now Age steps in a row that ${event}, where ${most} stands for more too`,
      ago: `${steps} ago came a step in which ${event}`,
    };
    return `${say.term(shown(named(head)))} means that ${meaning[kind]}.`;
  }

  advice(action: Literal, conditions: readonly Literal[]): string {
    const { shown, proviso } = this.telling({ given: [action], body: conditions, results: [] });
    return `The best action there is ${formulaText(shown(action))}${proviso(PROVIDED)}.`;
  }

  /** `number` is that of `skill/2`. */
  skill({ steps }: Skill, number: number): string {
    const chosen = variablesOf(steps.map(({ action }) => action));
    const say = this.phrases(steps.flatMap(({ action, goals }) => [action, ...goals]));
    // The numbers that a plan passes through differ from plan to plan.
    const isSteady = (goal: Literal): boolean =>
      [...variablesOf(this.glossary.quantityColumnsOf(goal).map((i) => argsOf(goal)[i]))].every((it) => chosen.has(it));
    const told = steps.map(({ action, goals }) =>
      [formulaText(action), say.all(goals.filter(isSteady), chosen)].filter(Boolean).join(', so that '),
    );
    return `Skill ${number}: ${told.join('; then ')}.`;
  }

  insight(insight: Insight): string {
    const [before, after] = [insight.bitsBefore, insight.bitsAfter].map(whole);
    const shortened = insight.origin === 'plans' ? 'the plans' : 'the theory';
    return `${inventionOf(insight)} It shortened ${shortened} from ${before} to ${after} bits.`;
  }

  support({ right, wrong, chance, ways }: Support & Pick<Law, 'chance'> & Pick<Payoff, 'ways'>): string | undefined {
    if (!this.isAudited) return undefined;
    if (right + wrong === 0) return 'No audited step tests it.';
    const opening = ways ? 'The first came' : chance ? 'Happened' : 'Right';
    return `${opening} in ${whole(right)} of ${counted(right + wrong, chance?.each ? 'case' : 'step')}.`;
  }

  private inFull(law: Law): Law {
    const body = withoutShorthands(law.body, this.shorthands);
    if (body.every((goal, i) => goal === law.body[i])) return law;
    const naming = this.glossary.naming([law.action], [...body, ...law.adds, ...law.deletes]);
    const [[action], ...parts] = [[law.action], body, law.adds, law.deletes].map((goals) =>
      goals.map((goal) => substitute(goal, naming)),
    );
    return { ...law, action, body: parts[0], adds: parts[1], deletes: parts[2] };
  }

  private gamble({ ways = [], reward }: Payoff): string {
    const parts = ways.map((way) => `${way.reward}${way.ends ? ' with the end' : ''} (${percent(way.probability)})`);
    return `brings by chance a reward of ${listed(parts, 'or')}, which is ${reward} on average`;
  }

  /** What is not always right must not read as certain. */
  private doubt({ right, wrong }: Support): string {
    if (!this.isAudited || (wrong === 0 && right > 0)) return '';
    return right + wrong === 0 ? 'untested' : `right ${percent(right / (right + wrong))} of the time`;
  }

  private aside(support: Support): string {
    const doubt = this.doubt(support);
    return doubt && ` (${doubt})`;
  }

  private phrases(clause: readonly Term[]): Phrases {
    return new Phrases(this.glossary, lonelyIn(clause));
  }

  private telling(passage: Passage): Telling {
    const plain = inlined(passage, this.glossary);
    const say = this.phrases([...passage.given, ...passage.body, ...passage.results]);
    const where = plain.definitions.map((goal) =>
      argsOf(goal)
        .map((side) => say.term(side))
        .join(' = '),
    );
    const proviso: Telling['proviso'] = (opening, conditions = plain.conditions) =>
      (conditions.length > 0 ? opening + say.all(conditions, plain.bound) : '') +
      (where.length > 0 ? `, where ${listed(where)}` : '');
    return { ...plain, say, proviso };
  }
}

/** Nothing, for a payoff that any action may bring. */
function actionOf({ action }: Payoff): string | undefined {
  return action && !isProcess({ action }) ? indicatorOf(action) : undefined;
}
