// The outcome of a search for a plan, in words.
import type { InsightAgent } from '../../agent/insight/agent.js';
import { objectiveOf } from '../../agent/insight/control/faculty.js';
import type { Knowledge } from '../../agent/insight/knowledge.js';
import type { Observation } from '../../agent/world.js';
import { negatedIn } from '../../logic/goals.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { indicatorOf } from '../../logic/term.js';
import { purposesOf, type Change } from '../../planning/means-ends.js';
import type { Plan } from '../../planning/planner.js';
import { State, type Atom } from '../../planning/state.js';
import { LawExplainer } from '../../views/explanation/laws.js';
import { purposeText } from '../../views/explanation/plan.js';
import { claim, outline } from '../../views/explanation/reason.js';
import type { Edition } from '../../views/insight/edition.js';
import { withShortNumbers } from '../../views/tuples.js';
import { listed, percent } from '../../views/words.js';
import type { Goal } from './goal.js';
import type { Route } from './route.js';

export class Account {
  constructor(
    private readonly agent: InsightAgent,
    private readonly edition: Edition,
    private readonly goal?: Goal,
  ) {}

  purposesOf(plan: Plan): string[] {
    const { agent, goal } = this;
    const [{ actions, states }, last] = [plan, plan.actions.length - 1];
    const end = states[last + 1];
    const isSeen = ({ predicate }: Atom): boolean => agent.signature.perceived.has(predicate);
    const isNeeded = (fact: Atom): boolean =>
      goal!.holdsIn(end) ? !goal!.holdsIn(end.changed([], [fact])) : this.asked.includes(fact.predicate);
    const made = State.of(states.flatMap((each) => end.minus(each))).atoms();
    const wanted = State.of(goal ? made.filter(isNeeded) : []);
    const reward = goal || last < 0 ? undefined : plan.simulator.reward(states[last], actions[last], end).reward;
    const isInTheWay = (fact: Atom): boolean => goal!.holdsIn(end) && !goal!.holdsIn(end.changed([fact]));
    const shown = ({ fact, added }: Change): string =>
      `${added ? '' : 'not '}${this.textOf(fact)}`.replace(/^not not_/, '');
    return purposesOf(plan, wanted.atoms()).map(({ goals, serves }, i) => {
      const own = goals.filter(({ fact }) => isSeen(fact));
      const removed = goal && own.length === 0 ? states[i].minus(states[i + 1]).filter(isInTheWay) : [];
      return purposeText({
        changes: [...new Set([...own, ...removed.map((fact) => ({ fact, added: false }))].map(shown))],
        serves: serves.map((step) => step + 1),
        isForGoal: goal !== undefined && (i === last || removed.length > 0 || own.some(({ fact }) => wanted.has(fact))),
        reward: i === last ? reward : undefined,
      });
    });
  }

  provisos({ plan, hopes }: Route, probability: number): string[] {
    const { goal, agent } = this;
    const end = plan.states.at(-1)!;
    const reached = end.only((predicate) => this.asked.includes(predicate)).minus(plan.states[0]);
    const present = new Set([...agent.outlook.choices.values()].flat(2));
    const made = plan.nameless ? plan.actions.flatMap(({ row }) => row).filter((symbol) => !present.has(symbol)) : [];
    const names = [...new Set(made)].map((symbol) => printTerm(agent.translator.symbols.term(symbol))).sort();
    return [
      probability < 1 &&
        `Every step goes as planned with a chance of ${percent(probability)}. Plan again after each, or ask for one action at a time.`,
      hopes.length > 0 && `It hopes for ${listed(hopes.map((hope) => this.textOf(hope)))}, which only trying can show.`,
      goal && !goal.holdsIn(end) && `It ends near the goal, at ${listed(reached.map((fact) => this.textOf(fact)))}.`,
      names.length > 0 && `The world will choose its own name for ${listed(names)}.`,
    ].filter((note) => typeof note === 'string');
  }

  whyNone(state: State, observation: Observation, { values, table, trends = [] }: Knowledge): string {
    const { agent, edition, goal } = this;
    const facts = state.atoms().map((atom) => edition.renamed(agent.translator.literalOf(atom)));
    const explainer = new LawExplainer(edition, { perceived: agent.signature.perceived.keys(), facts, goal: [] });
    const { description } = agent.perception.vocabulary;
    const isEmpty = (action: string, i: number): boolean => agent.outlook.choices.get(action)![i].length === 0;
    const lacking = observation.actions
      ? []
      : [...agent.signature.actions].flatMap(([action, sorts]) => sorts.filter((_, i) => isEmpty(action, i)));
    const unmet = (goal?.conditions ?? []).filter(
      (each) => negatedIn(each) ?? agent.signature.perceived.has(indicatorOf(each)),
    );
    const otherwise = [
      (values ?? table) && 'This run acts by learned values',
      !goal &&
        (agent.theory.payoffs.some(({ amount }) => amount) || objectiveOf(agent.outlook) === 'last') &&
        'Its rewards keep coming, so no plan ends',
      edition.laws.some(({ chance }) => chance) && 'A plan goes by the likeliest outcomes, and the way may need luck',
      trends.length > 0 && 'Some of its laws are only qualitative',
    ].find(Boolean);
    const hints = [
      lacking.length > 0 && `The state names no ${listed([...new Set(lacking)], 'or')} for actions to take.`,
      description.partial && 'The world is partly out of sight, so the way may lie beyond what is known.',
      otherwise && `${otherwise}. Ask for one action at a time, with act.`,
    ].filter((hint) => typeof hint === 'string');
    const verdict = `It finds no plan that ${goal ? 'reaches the goal' : 'earns a reward'} by its laws.`;
    const reasons = [...hints.map((hint) => claim(hint)), ...explainer.towards(unmet.map(edition.renamed))];
    return outline([claim(verdict, reasons)]).join('\n');
  }

  private get asked(): string[] {
    return this.goal?.conditions.map(indicatorOf) ?? [];
  }

  private textOf(atom: Atom): string {
    return printTerm(withShortNumbers(this.edition.renamed(this.agent.translator.literalOf(atom))));
  }
}
