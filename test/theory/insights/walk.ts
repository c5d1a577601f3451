import { anyAction } from '../../../bench/insight/judge.js';
import type { Action, Fact, World } from '../../../src/agent/world.js';
import { Program } from '../../../src/logic/program.js';
import { Random } from '../../../src/logic/random.js';
import { Symbols } from '../../../src/logic/symbols.js';
import { printClause, printTerm } from '../../../src/logic/syntax/printer.js';
import { Language } from '../../../src/planning/language.js';
import { literalOf, State, type Atom } from '../../../src/planning/state.js';
import { Comparison } from '../../../src/theory/comparison.js';
import type { Experience, Trail } from '../../../src/theory/laws/experience.js';
import type { Source, Survey } from '../../../src/theory/laws/inquiry.js';
import { learnLaws } from '../../../src/theory/laws/learn-laws.js';
import type { Sorts } from '../../../src/theory/laws/signature.js';
import { simulatorOf } from '../../../src/theory/laws/simulation.js';
import type { Concept } from '../../../src/theory/theory.js';
import { consult } from '../../consult.js';

/** Random steps in a world, as evidence. They do not depend on how the agent chooses. */
export async function walk(world: World, steps: number, seed = 1) {
  const [description, random, symbols] = [await world.describe(), new Random(seed), new Symbols()];
  const sortsIn = (table: object): Sorts =>
    new Map(Object.entries(table).map(([name, sorts]) => [`${name}/${sorts.length}`, sorts]));
  const signature = {
    actions: sortsIn(description.actions),
    perceived: sortsIn(description.predicates),
    derived: new Map(),
    partial: false,
  };
  const language = new Language(symbols, new Set(signature.perceived.keys()), new Program([]));
  const atom = ([name, ...args]: Fact | Action): Atom => ({
    predicate: `${name}/${args.length}`,
    row: args.map((arg) => symbols.intern(String(arg))),
  });
  const comparison = new Comparison(signature, symbols);
  const evidence: Experience[] = [];
  while (evidence.length < steps) {
    let seen = await world.reset(random.int(2 ** 30));
    const trail: Trail = { states: [State.of(seen.facts.map(atom))], actions: [] };
    for (let time = 0; !seen.terminated && !seen.truncated && evidence.length < steps; time++) {
      const action = anyAction(description, seen, random);
      seen = await world.step(action);
      trail.actions.push(atom(action));
      trail.states.push(State.of(seen.facts.map(atom)));
      const [before, after] = trail.states.slice(-2);
      evidence.push({ trail, time, before, action: atom(action), after, reward: 0, ends: false, reached: false });
    }
  }
  const survey = (): Survey => {
    const inquiries = [...signature.actions.keys()].map((action) => {
      const own = evidence.filter((step) => step.action.predicate === action);
      const inquiry = { action, signature, language, evidence: own, noise: comparison.noise };
      return { ...inquiry, ...learnLaws(inquiry) };
    });
    const simulator = simulatorOf(
      inquiries.flatMap(({ laws }) => laws),
      language,
    );
    return { inquiries, concepts: [], simulator, comparison, steps, errorBits: 0, nameFor: (wanted) => wanted };
  };
  return { evidence, language, survey, text: (fact: Atom) => printTerm(literalOf(fact, symbols)) };
}

/** The concepts of the source's first proposal. */
export async function proposed(source: Source, world: World, steps: number): Promise<readonly Concept[]> {
  for (const { concepts } of source((await walk(world, steps)).survey())) return concepts;
  return [];
}

/** What the last of the concepts holds of in SWI-Prolog, given some facts: `a` or `a-b` for each answer. */
export async function meaningOf(concepts: readonly Concept[], dynamic: readonly string[]) {
  const { answers, messages } = await consult(
    [
      ...dynamic.map((predicate) => `:- dynamic ${predicate}.`),
      ...concepts.flatMap(({ name, sorts, clauses }) => [
        `:- table ${name}/${sorts.length}.`,
        ...clauses.map(printClause),
      ]),
    ].join('\n'),
  );
  if (messages.length > 0) throw new Error(messages.join('\n'));
  const { name, sorts } = concepts.at(-1)!;
  const args = sorts.map((_, i) => `A${i}`);
  return (facts: string[]) =>
    answers(`abolish_all_tables, ${name}(${args.join()}), X = ${args.join('-')}`, facts).sort();
}
