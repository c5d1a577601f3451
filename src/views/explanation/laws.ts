// What the insight agent's theory expects of an action in one state, and why.
import { negatedIn } from '../../logic/goals.js';
import { Symbols } from '../../logic/symbols.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { argsOf, indicatorOf, literal, nameOf, substitute, variable, type Literal } from '../../logic/term.js';
import { Language } from '../../planning/language.js';
import { isProcess, type Law } from '../../planning/model.js';
import { Simulator } from '../../planning/simulator.js';
import { atomOf, literalOf, State, type Atom } from '../../planning/state.js';
import { isQuantity } from '../../theory/laws/signature.js';
import type { Edition } from '../insight/edition.js';
import { changesOf } from '../sentences/changes.js';
import { Phrases } from '../sentences/phrases.js';
import { cutShort } from '../tuples.js';
import { listed, percent } from '../words.js';
import { claim, type Expectation, type Reason } from './reason.js';
import { Reasoner } from './reasoner.js';

const OUTCOMES_SHOWN = 6;
const ACTIONS_SHOWN = 20;
const LAWS_SHOWN = 4;

export interface Scene {
  /** The predicates that a state holds as facts. */
  readonly perceived: Iterable<string>;
  /** With any history, as `seen/2` and `did/2`, and whatever is said to hold of concepts. */
  readonly facts: readonly Literal[];
  readonly goal: readonly Literal[];
}

export class LawExplainer {
  private readonly symbols = new Symbols();
  private readonly state: State;
  private readonly simulator: Simulator;
  private readonly reasoner: Reasoner;

  constructor(
    private readonly edition: Edition,
    private readonly scene: Scene,
  ) {
    const { concepts, objects, prior, laws, payoffs, narrator } = edition;
    const isInvented = (fact: Literal): boolean => narrator.glossary.isInvented(fact);
    const definitions = [
      ...concepts.flatMap(({ clauses, origin }) => (origin === 'plans' ? [] : clauses)),
      ...[...objects, ...scene.facts.filter(isInvented)].map((head) => ({ head, body: [] })),
    ];
    const unmet = [...prior.vocabulary.predicates.values()].map((each) => `${each.unmet}/${each.types.length}`);
    const stored = new Set([...scene.perceived, ...unmet, 'seen/2', 'did/2']);
    const language = new Language(this.symbols, stored, prior.background.program, definitions);
    this.state = State.of(scene.facts.filter((fact) => !isInvented(fact)).map((fact) => this.atom(fact)));
    this.simulator = new Simulator({ laws, payoffs, definitions }, language);
    this.reasoner = new Reasoner(language, this.state, narrator.glossary);
  }

  of(action: Literal): Expectation {
    const { state, simulator } = this;
    const prospects = simulator.prospects(state, this.atom(action));
    const changes = prospects.map(({ probability, state: next }) => ({
      probability,
      added: this.literals(next.minus(state)),
      deleted: this.literals(state.minus(next)),
    }));
    const [name, effects] = [printTerm(action), changes.map((change) => this.effect(change))];
    const verdict =
      changes.length > 1
        ? claim(
            `It expects ${name} to have one of ${changes.length} outcomes:`,
            changes
              .slice(0, OUTCOMES_SHOWN)
              .map(({ probability }, i) => claim(`${percent(probability)}: ${effects[i] || 'nothing changes'}`)),
          )
        : claim(
            effects[0]
              ? `It expects ${name} to work: afterwards ${effects[0]}.`
              : `It expects ${name} to fail, and change nothing.`,
          );
    const { reward, reasons } = this.payoff(action, prospects[0].state);
    return {
      outcomes: changes.map(({ probability, added, deleted }) => ({
        probability,
        added: added.map(printTerm),
        deleted: deleted.map(printTerm),
      })),
      reward,
      reasons: [verdict, ...this.laws(action), ...reasons, ...this.valued()],
    };
  }

  /** Which of the actions would change anything. */
  among(actions: readonly Literal[]): Expectation {
    const working = actions.filter((action) =>
      this.simulator.prospects(this.state, this.atom(action)).some(({ state }) => state.hash !== this.state.hash),
    );
    const names = cutShort(working, ACTIONS_SHOWN, printTerm);
    return {
      reasons: [claim(`It expects ${listed(names) || 'no action'} to change something here.`), ...this.valued()],
    };
  }

  /** For the conditions that fail here, the laws that could mend them, and what those lack. */
  towards(conditions: readonly Literal[]): Reason[] {
    const { laws, narrator } = this.edition;
    const failing = conditions.filter((goal) => this.reasoner.solutions([goal]).length === 0 && !negatedIn(goal)?.[1]);
    const reasons = failing.map((goal) => {
      const [denied] = negatedIn(goal) ?? [];
      const [fact, verb] = [denied ?? goal, denied ? 'deletes' : 'adds'] as const;
      // A law computes its numbers, so only its other arguments can rule it out.
      const sorts = narrator.glossary.sortsOf(fact) ?? [];
      const subject = literal(
        nameOf(fact),
        argsOf(fact).map((arg, i) => (isQuantity(sorts[i] ?? '') ? variable('_') : arg)),
      );
      const ways = laws.flatMap((law) =>
        law[verb].filter((effect) => this.reasoner.fits(effect, subject)).map((effect) => ({ law, effect })),
      );
      const told = ways
        .slice(0, LAWS_SHOWN)
        .map(({ law, effect }) => claim(narrator.law(law), this.reasoner.obstacles(effect, law.body, subject)));
      const text = printTerm(substitute(fact, () => variable('_')));
      return ways.length > 0
        ? claim(`For ${denied ? 'not ' : ''}${text} it has these laws, each with what it lacks now:`, told)
        : claim(`No law ${verb} ${text}.`);
    });
    const hopeless = reasons.filter(({ because }) => because.length === 0);
    return (hopeless.length > 0 ? hopeless : reasons).slice(0, LAWS_SHOWN);
  }

  /** Those that apply come first. */
  private laws(action: Literal): Reason[] {
    const { laws, narrator } = this.edition;
    const own = laws.filter((law) => isProcess(law) || indicatorOf(law.action) === indicatorOf(action));
    const asked = (law: Law): Literal => (isProcess(law) ? law.action : action);
    if (own.length === 0) return [claim(`It has found no law for ${printTerm(nameOf(action))}.`)];
    const reasoner = new Reasoner(
      this.simulator.language,
      this.simulator.contextOf(this.state, this.atom(action)),
      narrator.glossary,
    );
    const proofs = own.map((law) => reasoner.proof(law.action, law.body, asked(law)));
    const told = own.map((law, i) =>
      claim(
        `This law ${proofs[i] ? 'applies' : 'does not apply'}: ${narrator.law(law)} ${narrator.support(law) ?? ''}`,
        proofs[i] ?? reasoner.obstacles(law.action, law.body, asked(law)),
      ),
    );
    return [...told.filter((_, i) => proofs[i]), ...told.filter((_, i) => !proofs[i])];
  }

  private payoff(action: Literal, next: State): { reward: number; reasons: Reason[] } {
    const { goalPayoff, payoffs, narrator } = this.edition;
    const { goal } = this.scene;
    const { payoff: applies, reward, bonus } = this.simulator.reward(this.state, this.atom(action), next);
    const isAtGoal = goalPayoff && goal.length > 0 && goal.every((fact) => next.has(this.atom(fact)));
    const told = payoffs
      .filter((each) => (each.each ? bonus !== 0 : each === applies && !isAtGoal))
      .map((each) => claim(`This reward applies: ${narrator.payoff(each, this.edition)}`));
    return isAtGoal
      ? {
          reward: goalPayoff.reward + bonus,
          reasons: [claim(`That reaches the goal. ${narrator.goalPayoff(goalPayoff)}`), ...told],
        }
      : { reward, reasons: told };
  }

  private valued(): Reason[] {
    const { states, narrator } = this.edition;
    return states.flatMap(({ body, best }, i) => {
      const proof = this.reasoner.proof('state', body, 'state');
      return proof
        ? [
            claim(
              `By its learned values this is state(${i + 1}). ${best ? narrator.advice(best.action, best.conditions) : ''}`,
              proof,
            ),
          ]
        : [];
    });
  }

  private effect({ added, deleted }: { added: Literal[]; deleted: Literal[] }): string {
    const { glossary } = this.edition;
    return listed(
      changesOf({ adds: added, deletes: deleted, conditions: deleted }, glossary, new Phrases(glossary)).changes,
    );
  }

  private atom(fact: Literal): Atom {
    return atomOf(fact, this.symbols);
  }

  private literals(atoms: readonly Atom[]): Literal[] {
    return atoms.map((atom) => literalOf(atom, this.symbols));
  }
}
