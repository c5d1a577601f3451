// Scores a theory's laws in SWI-Prolog, on random steps in a fresh world.
import type { Action, Description, Fact, Observation, World } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import { consult, term } from '../../test/consult.js';

/** The shares of next states that were predicted exactly, for steps that changed something and for those that did not. */
export interface Shares {
  readonly changed: number;
  readonly unchanged: number;
}

export interface Examination {
  /** Of each share. Default 300. */
  readonly cases?: number;
  /** Actions whose history the theory is told before an episode's steps are judged. */
  readonly probes?: (start: Observation) => Action[];
  /** Whether a step may go either of two ways. It is then right if `outcome/4` gives it as one of at most two. */
  readonly byChance?: boolean;
}

const STEPS_PER_CASE = 20;
const SEED = 900_001;
const PREDICTS = `
leads(Before, Added, Deleted, After) :-
    subtract(Before, Deleted, Kept), append(Kept, Added, Next), sort(Next, Sorted), sort(After, Sorted).
predicts(Before, Action, After) :-
    findall(Fact, adds(Action, Fact), Added), findall(Fact, deletes(Action, Fact), Deleted),
    leads(Before, Added, Deleted, After).
allows(Before, Action, After) :-
    findall(Added-Deleted, outcome(Action, _, Added, Deleted), Outcomes), length(Outcomes, Count), Count =< 2,
    member(Added-Deleted, Outcomes), leads(Before, Added, Deleted, After).
`;

export async function judge(theory: string, world: World, examination: Examination = {}): Promise<Shares> {
  const { cases = 300, probes, byChance } = examination;
  const { answers } = await consult(theory + PREDICTS);
  const [description, random] = [await world.describe(), new Random(SEED)];
  const verdicts = { changed: [] as boolean[], unchanged: [] as boolean[] };
  const isDone = (): boolean => Math.min(verdicts.changed.length, verdicts.unchanged.length) >= cases;
  for (let steps = 0; steps < STEPS_PER_CASE * cases && !isDone();) {
    let seen = await world.reset(random.int(2 ** 30));
    const history = probes ? seen.facts.map((fact) => `seen(0, ${term(fact)})`) : [];
    for (const [time, action] of (probes?.(seen) ?? []).entries()) {
      seen = await world.step(action);
      history.push(`did(${time}, ${term(action)})`, ...seen.facts.map((fact) => `seen(${time + 1}, ${term(fact)})`));
    }
    for (; !seen.terminated && !seen.truncated; steps++) {
      const [action, before] = [anyAction(description, seen, random), listed(seen.facts)];
      seen = await world.step(action);
      const after = listed(seen.facts);
      const kind = verdicts[before.join() === after.join() ? 'unchanged' : 'changed'];
      const goal = `${byChance ? 'allows' : 'predicts'}([${before.join()}], ${term(action)}, [${after.join()}])`;
      if (kind.length < cases)
        kind.push(answers(`abolish_all_tables, ${goal}, X = yes`, [...before, ...history]).length > 0);
    }
  }
  const share = (all: readonly boolean[]): number => (all.length > 0 ? all.filter(Boolean).length / all.length : 1);
  return { changed: share(verdicts.changed), unchanged: share(verdicts.unchanged) };
}

export function anyAction({ actions, predicates }: Description, seen: Observation, random: Random): Action {
  if (seen.actions) return random.pick(seen.actions);
  const name = random.pick(Object.keys(actions));
  const namesOf = (type: unknown): Fact[number][] => [
    ...new Set(seen.facts.flatMap(([predicate, ...args]) => args.filter((_, i) => predicates[predicate][i] === type))),
  ];
  return [name, ...actions[name].map((type) => random.pick(seen.objects?.[type as string] ?? namesOf(type)))];
}

function listed(facts: readonly Fact[]): string[] {
  return facts.map(term).sort();
}
