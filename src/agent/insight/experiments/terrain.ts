import { tuplesOf } from '../../../logic/collections.js';
import { indicatorOf } from '../../../logic/term.js';
import type { Row } from '../../../planning/facts.js';
import { choicesAt, namelessFacts } from '../../../planning/naming.js';
import { ANY_STEP } from '../../../planning/simulator.js';
import { atomHash, type Atom, type State } from '../../../planning/state.js';
import { isQuantity } from '../../../theory/laws/signature.js';
import { everyAction, idleAction } from '../actions.js';
import type { Outlook } from '../faculty.js';
import { climbed, tiedTuple } from './guesses.js';
import { VALUES } from './interest.js';
import type { Ledger } from './ledger.js';
import type { Notebook } from './notebook.js';
import type { Terrain, Try } from './route-search.js';

/** How many choices of arguments are weighed: in the present state, and in an imagined one. */
const HERE = { all: 64, each: 24, guesses: 24, climb: 60 };
const THERE = { all: 12, each: 4, guesses: 2, climb: 0 };
/** A way that depends on luck smaller than this is no way. */
const LEAST_CHANCE = 0.15;
/** The outcomes of one step that are looked at. */
const FOLLOWED = 4;

/** The states that the laws lead to, seen as places to try things. `now` gives the present outlook. */
export function terrainOf(
  notebook: Notebook,
  now: () => Outlook,
  isStuck = (_action: Atom): boolean => false,
): Terrain {
  const choicesIn = (state: State): Outlook['choices'] =>
    choicesAt(state, now().choices, state === now().state ? [] : now().simulator.language.namings);
  const argumentsFor = (action: string, ledger: Ledger, state: State): Row[] => {
    const { offered, random, state: present } = now();
    const [options, limits] = [choicesIn(state).get(action)!, state === present ? HERE : THERE];
    if (offered && state === present)
      return random
        .shuffled(offered.filter(({ predicate }) => predicate === action))
        .slice(0, HERE.all * 4)
        .map(({ row }) => row);
    if (options.some(({ length }) => length === 0)) return [];
    // Where the world lists its actions, only the laws can tell what will be on offer elsewhere.
    const occasions = ledger.occasions.filter(({ missing }) => !(offered && missing));
    if (!offered && options.reduce((count, { length }) => count * length, 1) <= limits.all) return tuplesOf(options);
    const instances = occasions.flatMap((occasion) => occasion.instances(state, options, limits.each, random));
    if (offered) return instances;
    const guesses = Array.from({ length: occasions.length > 0 ? 1 : limits.guesses }, () =>
      tiedTuple(state, options, random),
    );
    if (occasions.length > 0 || limits.climb === 0) return [...instances, ...guesses];
    const odds = (args: Row): number =>
      ledger.odds(ledger.circumstances.of(state, args).filter(({ closed }) => closed));
    const starts = guesses.map((args) => ({ args, odds: odds(args) })).sort((a, b) => b.odds - a.odds);
    return [...guesses, ...starts.slice(0, 2).map(({ args }) => climbed(args, options, odds, limits.climb, random))];
  };

  return {
    bestIn(state, least) {
      const { signature, random } = now();
      let [best, work]: [Try | undefined, number] = [undefined, 0];
      for (const predicate of random.shuffled(notebook.rota.next())) {
        const [ledger, sorts] = [notebook.ledger(predicate), signature.actions.get(predicate)!];
        let most = 0;
        const tried = new Set<number>();
        for (const row of random.shuffled(argumentsFor(predicate, ledger, state))) {
          const key = atomHash({ predicate, row: row.filter((_, i) => !isQuantity(sorts[i])) });
          if (tried.has(key)) continue;
          tried.add(key);
          work++;
          const interest = ledger.interestIn(state, row);
          most = Math.max(most, interest.value);
          if (interest.value >= least && interest.merit > (best?.interest.merit ?? 0))
            best = { action: { predicate, row }, interest };
        }
        if (state === now().state) notebook.rota.note(predicate, most >= VALUES.confirmation);
      }
      return { best, work };
    },

    namelessIn(state) {
      const { namings } = now().simulator.language;
      return namings.length > 0 ? namelessFacts(state, state.relations.keys(), namings, new Set()) : undefined;
    },
    movesFrom(state) {
      const { offered, simulator, random, goal, state: present } = now();
      const choices = choicesIn(state);
      const actions = offered && state === present ? offered : notebook.applicable({ state, choices, random });
      return [...actions, ...(offered ? [] : [...countedIn(choices, now()), ...waitingIn(state, now())])].flatMap(
        (action) => {
          const next = simulator
            .prospects(state, action, undefined, FOLLOWED)
            .find(
              (prospect, i) => (i === 0 || prospect.probability >= LEAST_CHANCE) && prospect.state.hash !== state.hash,
            )?.state;
          const isLast =
            !next ||
            next.hasOutgrown(present) ||
            simulator.payoff(state, action, next)?.ends ||
            (goal.length > 0 && goal.every((fact) => next.has(fact)));
          return isLast || isStuck(action) ? [] : [{ action, next }];
        },
      );
    },
  };
}

/** Actions that may change nothing but a count. */
function countedIn(choices: Outlook['choices'], { simulator: { model } }: Outlook): Atom[] {
  if (!model.counting?.length) return [];
  const counted = new Set(model.counting.map(({ action }) => indicatorOf(action)));
  return everyAction(new Map([...choices].filter(([action]) => counted.has(action))), HERE.all) ?? [];
}

/** An action that only lets time pass, where that changes something. */
function waitingIn(state: State, outlook: Outlook): Atom[] {
  const isStill = outlook.simulator
    .prospects(state, ANY_STEP, undefined, FOLLOWED)
    .every((next) => next.state.hash === state.hash);
  const action = isStill ? undefined : idleAction(state, outlook);
  return action ? [action] : [];
}
