import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, literal, variable, variablesOf, type Clause, type Literal } from '../../logic/term.js';
import { isProcess, type Law, type Payoff } from '../../planning/model.js';
import type { Counter } from '../../theory/insights/history/counter.js';
import type { Concept, Insight, Origin, Skill, Support } from '../../theory/theory.js';
import { counted, listed, percent, whole } from '../words.js';
import { lonelyIn, type Glossary } from './glossary.js';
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
  threshold: 'a bound on a quantity',
  plans: 'a part that things play in plans',
};

/** Puts the parts of a theory into plain sentences. Variables appear under the names that they have. */
export class Narrator {
  /** Until a theory is audited, its counts are the learner's estimates, and go unsaid. */
  constructor(
    readonly glossary: Glossary,
    private readonly isAudited = false,
  ) {}

  law(law: Law & Support): string {
    const { action, body, adds, deletes, chance } = law;
    const say = this.phrases([action, ...body, ...adds, ...deletes]);
    const effects = [...adds.map((fact) => say.of(fact)), ...deletes.map((fact) => say.of(fact, 'no longer'))];
    const doubt = this.doubt(law);
    const odds = chance
      ? ` with a chance of ${percent(chance.probability)}${chance.each ? ' for each' : ''},`
      : doubt && ` by a law that is ${doubt},`;
    return `${isProcess(law) ? 'At every step' : `After ${printTerm(action)}`},${odds} ${listed(effects)}${proviso(say, body, action)}.`;
  }

  payoff(payoff: Payoff & Support): string {
    const { action, body, amount, ends } = payoff;
    const reward = amount?.variable ?? payoff.reward;
    const paid = amount ? [literal('reward', [variable(amount.variable)])] : [];
    const say = this.phrases([...(action ? [action] : []), ...body, ...paid]);
    const brings = `brings a reward of ${reward}${ends ? ' and ends the episode' : ''}${this.aside(payoff)}`;
    if (action)
      return `${isProcess({ action }) ? 'A step' : `Doing ${printTerm(action)}`} ${brings}${proviso(say, body, action)}.`;
    return body.length === 0 ? `Any other step ${brings}.` : `A step ${brings} if, after it, ${say.all(body)}.`;
  }

  goalPayoff(payoff: Payoff & Support): string {
    return `Reaching the goal brings a reward of ${payoff.reward}${this.aside(payoff)}.`;
  }

  /** The clauses of one predicate. */
  definition(clauses: readonly Clause[]): string {
    const parts = clauses.map(({ head, body }) => {
      const say = this.phrases([head, ...body]);
      return { head: say.term(head), body: body.length === 0 ? '' : say.all(body, variablesOf([head])) };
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

  private counter(name: string, { kind, subjects, action, body, least, most, period }: Counter): string {
    const head = literal(name, subjects);
    const say = this.phrases([head, ...(action ? [action] : []), ...body]);
    const event = listed([
      ...(action ? [`${say.term(action)} is done`] : []),
      ...(body.length > 0 ? [say.all(body, variablesOf([head, ...(action ? [action] : [])]))] : []),
    ]);
    const range = least === most ? least : most === undefined ? `${least} or more` : `${least} to ${most}`;
    const steps = `${range} ${most === 1 ? 'step' : 'steps'}`;
    const meaning = {
      times: `the episode has had ${steps}${period ? `, beyond a multiple of ${period},` : ''} in which ${event}`,
      streak: `the latest run of steps in which ${event} has lasted ${steps}, and is unbroken`,
      ago: `${steps} ago came a step in which ${event}`,
    };
    return `${say.term(head)} means that ${meaning[kind]}.`;
  }

  advice(action: Literal, conditions: readonly Literal[]): string {
    return `The best action there is ${printTerm(action)}${proviso(this.phrases([action, ...conditions]), conditions, action)}.`;
  }

  skill({ head, steps }: Skill): string {
    const bound = variablesOf([head, ...steps.map(({ action }) => action)]);
    const say = this.phrases([head, ...steps.flatMap(({ action, goals }) => [action, ...goals])]);
    const told = steps.map(
      ({ action, goals }) => printTerm(action) + (goals.length > 0 ? `, so that ${say.all(goals, bound)}` : ''),
    );
    return `To ${printTerm(head)}: ${told.join('; then ')}.`;
  }

  insight({ origin, step, bitsBefore, bitsAfter }: Insight): string {
    const [before, after] = [bitsBefore, bitsAfter].map(whole);
    return `Invented at step ${step}, for ${ORIGINS[origin]}. It shortened the theory from ${before} to ${after} bits.`;
  }

  support({ right, wrong, chance }: Support & Pick<Law, 'chance'>): string | undefined {
    if (!this.isAudited) return undefined;
    if (right + wrong === 0) return 'No audited step tests it.';
    return `${chance ? 'Happened' : 'Right'} in ${whole(right)} of ${counted(right + wrong, chance?.each ? 'case' : 'step')}.`;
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

  private phrases(clause: readonly Literal[]): Phrases {
    return new Phrases(this.glossary, lonelyIn(clause));
  }
}

function proviso(say: Phrases, body: readonly Literal[], action: Literal): string {
  return body.length === 0 ? '' : `, provided that ${say.all(body, variablesOf(argsOf(action)))}`;
}
