// Any world, made harder to learn: misperceived, cluttered with what does not matter, or renamed to nonsense.
import { createHash } from 'node:crypto';
import type { Action, ArgumentType, Description, Fact, Observation, Value, World } from '../../../src/agent/world.js';
import { Random } from '../../../src/logic/random.js';
import { isEntity } from '../../judge/likeness.js';

/** How one episode's observations are shown. */
type Lens = (observation: Observation) => Observation;

interface Disguise {
  readonly described?: (description: Description) => Description;
  readonly lens: (description: Description, random: Random) => Lens;
  readonly meant?: (action: Action) => Action;
}

/** Each fact is wrong with this probability: missing, or with another value of its type in one argument. */
export function misperceived(world: World, rate: number, how: 'dropped' | 'replaced'): World {
  return disguised(world, {
    lens: (description, random) => (observation) => {
      const names = namesByType(description, observation.facts);
      const garbled = ([name, ...args]: Fact): Fact[] => {
        if (how === 'dropped' || args.length === 0) return [];
        const place = random.int(args.length);
        const others = (names.get(description.predicates[name][place]) ?? []).filter((each) => each !== args[place]);
        return others.length === 0 ? [] : [[name, ...args.with(place, random.pick(others))]];
      };
      return {
        ...observation,
        facts: observation.facts.flatMap((fact) => (random.chance(rate) ? garbled(fact) : [fact])),
      };
    },
  });
}

/** Two attributes and a relation, drawn for each episode, on the kind of entity that actions name most. */
export function cluttered(world: World): World {
  return disguised(world, {
    described(description) {
      const kind = mainKind(description);
      const clutter = { hue: [kind, '#hue'], finish: [kind, '#finish'], resembles: [kind, kind] };
      return { ...description, predicates: { ...description.predicates, ...clutter } };
    },
    lens(description, random) {
      const clutter = new Map<Value, Fact[]>();
      return (observation) => {
        const things = namesByType(description, observation.facts).get(mainKind(description)) ?? [];
        for (const thing of things.filter((each) => !clutter.has(each))) {
          clutter.set(thing, [
            ['hue', thing, random.pick(['teal', 'ochre', 'mauve'])],
            ['finish', thing, random.pick(['matt', 'gloss'])],
            ...(random.chance(0.6) ? [['resembles', thing, random.pick(things)] as const] : []),
          ]);
        }
        const shown = description.partial
          ? things.flatMap((thing) => clutter.get(thing)!)
          : [...clutter.values()].flat();
        return { ...observation, facts: [...observation.facts, ...shown] };
      };
    },
  });
}

/** What `renamed` calls a predicate, action, type, object or value. */
export function nonsense(name: string): string {
  const bytes = createHash('sha256').update(name).digest().subarray(0, 6);
  return [...bytes].map((byte) => 'bdfgklmnprstvzhj'[byte % 16] + 'aeiou'[(byte >> 4) % 5]).join('');
}

/** Background knowledge keeps its own words, and follows the world's predicates to their new names. */
export function renamed(world: World): World {
  const originals = new Map<Value, string>();
  const word = (name: string): string => (originals.set(nonsense(name), name), nonsense(name));
  const value = (each: Value): Value => (typeof each === 'string' ? word(each) : each);
  const fact = ([name, ...args]: Fact): Fact => [word(name), ...args.map(value)];
  const type = (each: ArgumentType): ArgumentType =>
    typeof each !== 'string' ? each : isEntity(each) ? word(each) : each.startsWith('#') ? `#${word(each)}` : each;
  // In the order of the new names, so that the order of declaration tells nothing either.
  const table = <T>(entries: Readonly<Record<string, readonly T[]>>, item: (each: T) => T): Record<string, T[]> =>
    Object.fromEntries(
      Object.entries(entries)
        .map(([name, items]) => [word(name), items.map(item)] as const)
        .sort(([a], [b]) => a.localeCompare(b)),
    );
  return disguised(world, {
    described: (description) => ({
      ...description,
      predicates: table(description.predicates, type),
      actions: table(description.actions, type),
      background: description.background?.replace(/\b[a-z]\w*(?=\()/g, (name) =>
        Object.hasOwn(description.predicates, name) ? word(name) : name,
      ),
    }),
    lens: () => (observation) => ({
      ...observation,
      facts: observation.facts.map(fact),
      goal: observation.goal?.map(fact),
      actions: observation.actions?.map(fact),
      objects: observation.objects && table(observation.objects, value),
    }),
    meant: ([name, ...args]) => [originals.get(name)!, ...args.map((arg) => originals.get(arg) ?? arg)],
  });
}

function disguised(world: World, { described, lens, meant }: Disguise): World {
  let shown: Lens;
  return {
    async describe() {
      const description = await world.describe();
      return described?.(description) ?? description;
    },
    async reset(seed) {
      // The complement, so that the disguise does not draw the numbers that the world draws.
      shown = lens(await world.describe(), new Random(~seed));
      return shown(await world.reset(seed));
    },
    step: async (action) => shown(await world.step(meant?.(action) ?? action)),
  };
}

function namesByType({ predicates }: Description, facts: readonly Fact[]): Map<ArgumentType, Value[]> {
  const names = new Map<ArgumentType, Set<Value>>();
  for (const [name, ...args] of facts) {
    predicates[name].forEach((type, i) => names.set(type, (names.get(type) ?? new Set<Value>()).add(args[i])));
  }
  return new Map([...names].map(([type, values]) => [type, [...values]]));
}

function mainKind({ actions, predicates }: Description): string {
  const kindsIn = (table: Description['actions']): string[] =>
    Object.values(table)
      .flat()
      .filter((type) => typeof type === 'string')
      .filter(isEntity);
  const kinds = kindsIn(actions).length > 0 ? kindsIn(actions) : kindsIn(predicates);
  const count = (kind: string): number => kinds.filter((each) => each === kind).length;
  return kinds.reduce((best, kind) => (count(kind) > count(best) ? kind : best));
}
