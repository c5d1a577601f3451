// Laws that change different predicates and share no draw run apart. The states of a search differ in a few predicates,
// so most of what goes on in one has been worked out for another.
import { grouped, memo, once } from '../logic/collections.js';
import { indicatorOf } from '../logic/term.js';
import { type Contest, contestedBy, withOneValue } from './contested.js';
import { askedIn, DONE, hasContext, NEXT, withContext } from './context.js';
import type { CompiledLaw, Firing } from './firings.js';
import type { Language } from './language.js';
import { Memory } from './memory.js';
import { effectsOf, isProcess, PROCESS, type Law } from './model.js';
import { outcomesOf, type Prospect } from './outcomes.js';
import type { Atom, State } from './state.js';

/** Some laws, run together. */
export class Mechanism {
  readonly laws: readonly Law[];
  /** The predicates of which a body asks what the action makes of them. */
  readonly awaited: readonly string[];
  readonly changes: readonly string[];
  readonly byAction: ReadonlyMap<string, readonly CompiledLaw[]>;
  private readonly needsContext: boolean;
  private readonly contested: readonly Contest[];
  private readonly known: Memory<Prospect[]>;
  private readonly fired = new Map<CompiledLaw, Memory<Firing[]>>();

  constructor(
    readonly compiled: readonly CompiledLaw[],
    private readonly language: Language,
  ) {
    this.laws = compiled.map(({ law }) => law);
    this.byAction = grouped(compiled, ({ law }) => indicatorOf(law.action));
    this.awaited = askedIn(this.laws, NEXT);
    this.changes = [...new Set(this.laws.flatMap(effectsOf))];
    this.needsContext = this.awaited.length + askedIn(this.laws, DONE).length > 0;
    this.contested = contestedBy(this.laws);
    this.known = new Memory(this.laws, language, this.changes);
  }

  /** Those of the action's own laws, and then of the processes. `next` has what is awaited. */
  firings(state: State, action: Atom, next: State, withProcesses = true): Firing[] {
    const context = once(() =>
      !this.needsContext || hasContext(state, action)
        ? state
        : withContext(state, action, next, this.awaited, this.language.symbols),
    );
    const firings: Firing[] = [];
    for (const law of this.byAction.get(action.predicate) ?? []) firings.push(...law.firings(context(), action.row));
    for (const law of withProcesses && action.predicate !== PROCESS ? (this.byAction.get(PROCESS) ?? []) : []) {
      const known = memo(this.fired, law, () => new Memory([law.law], this.language));
      firings.push(...known.of(state, action, next, 0, () => law.firings(context(), [])));
    }
    return firings;
  }

  /** For a step that is only imagined, in which no reading gets two values. */
  imagined(state: State, action: Atom, next: State): Firing[] {
    return this.contested.reduce(withOneValue, this.firings(state, action, next));
  }

  /** The states that its laws alone may lead to. Only a step that was `seen` is held to all that they say. */
  prospects(state: State, action: Atom, next: State, most: number, seen?: State): Prospect[] {
    const firings = seen ? this.firings(state, action, next) : this.imagined(state, action, next);
    return outcomesOf(state, firings, most, seen);
  }

  /** Of their states, only the facts that it changes count. They may have been found for another state. */
  outcomes(state: State, action: Atom, next: State, most: number, seen?: State): Prospect[] {
    const found = (): Prospect[] => this.prospects(state, action, next, most, seen);
    return seen || hasContext(state, action) ? found() : this.known.of(state, action, next, most, found);
  }
}

/** The mechanisms that the laws fall into, those that await nothing first. What only actions change stays in one. */
export function mechanismsOf(compiled: readonly CompiledLaw[], language: Language): Mechanism[] {
  const links = new Map<string, string>();
  const rootOf = (key: string): string => (links.has(key) ? rootOf(links.get(key)!) : key);
  const keysOf = ({ law }: CompiledLaw): string[] => [
    ...effectsOf(law),
    ...(law.chance && !law.chance.each ? [String(law.chance.choice)] : []),
  ];
  for (const [first, ...others] of compiled.map(keysOf))
    for (const other of others) if (rootOf(other) !== rootOf(first)) links.set(rootOf(other), rootOf(first));
  const groups = [...grouped(compiled, (each) => rootOf(keysOf(each)[0])).values()];
  const isPlain = (group: readonly CompiledLaw[]): boolean =>
    group.every(({ law }) => !isProcess(law) && askedIn([law], NEXT).length === 0);
  return [groups.filter(isPlain).flat(), ...groups.filter((group) => !isPlain(group))]
    .flatMap((group) => (group.length > 0 ? new Mechanism(group, language) : []))
    .sort((a, b) => Math.sign(a.awaited.length) - Math.sign(b.awaited.length));
}
