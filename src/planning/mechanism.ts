// Laws that change different predicates and share no draw run apart. The states of a search differ in a few predicates,
// so most of what goes on in one has been worked out for another.
import { grouped, memo } from '../logic/collections.js';
import { callsIn } from '../logic/goals.js';
import { halvesOf, hashOf } from '../logic/hash.js';
import { indicatorOf } from '../logic/term.js';
import { askedIn, DONE, hasContext, NEXT, withContext } from './context.js';
import type { CompiledLaw, Firing } from './firings.js';
import type { Language } from './language.js';
import { effectsOf, isProcess, PROCESS, type Law } from './model.js';
import { outcomesOf, type Prospect } from './outcomes.js';
import { atomHash, type Atom, type State } from './state.js';

const MOST_REMEMBERED = 4000;

/** Some laws, run together. */
export class Mechanism {
  readonly laws: readonly Law[];
  /** The predicates of which a body asks what the action makes of them. */
  readonly awaited: readonly string[];
  private readonly byAction: ReadonlyMap<string, readonly CompiledLaw[]>;
  private readonly needsContext: boolean;
  private readonly known = new Map<number, Prospect[]>();
  private form?: { changes: string[]; reads?: string[]; isBlind: boolean };

  constructor(
    readonly compiled: readonly CompiledLaw[],
    private readonly language: Language,
  ) {
    this.laws = compiled.map(({ law }) => law);
    this.byAction = grouped(compiled, ({ law }) => indicatorOf(law.action));
    this.awaited = askedIn(this.laws, NEXT);
    this.needsContext = this.awaited.length + askedIn(this.laws, DONE).length > 0;
  }

  get changes(): readonly string[] {
    return (this.form ??= this.formOf()).changes;
  }

  /** Those of the action's own laws, and then of the processes. `next` has what is awaited. */
  firings(state: State, action: Atom, next: State, withProcesses = true): Firing[] {
    const isReady = !this.needsContext || hasContext(state, action);
    const context = isReady ? state : withContext(state, action, next, this.awaited, this.language.symbols);
    const firings: Firing[] = [];
    for (const law of this.byAction.get(action.predicate) ?? []) law.fire(context, action.row, firings);
    if (withProcesses && action.predicate !== PROCESS)
      for (const law of this.byAction.get(PROCESS) ?? []) law.fire(context, [], firings);
    return firings;
  }

  /** Of their states, only the facts that it changes count. They may have been found for another state. */
  outcomes(state: State, action: Atom, next: State, most: number, seen?: State): Prospect[] {
    const { reads, isBlind } = (this.form ??= this.formOf());
    const found = (): Prospect[] => outcomesOf(state, this.firings(state, action, next), most, seen);
    if (seen || !reads || hasContext(state, action)) return found();
    const parts = isBlind ? [most] : [most, ...halvesOf(atomHash(action))];
    for (const predicate of reads) parts.push(...halvesOf(state.facts(predicate).hash));
    for (const predicate of this.awaited) parts.push(...halvesOf(next.facts(predicate).hash));
    if (this.known.size > MOST_REMEMBERED) this.known.clear();
    return memo(this.known, hashOf(parts), found);
  }

  private formOf(): NonNullable<Mechanism['form']> {
    const { laws, language } = this;
    const changes = [...new Set(laws.flatMap(effectsOf))];
    const reads = language
      .behind([...changes, ...laws.flatMap(({ body }) => body.flatMap(callsIn))])
      .filter((predicate) => language.stored.has(predicate));
    // An unused name depends on all that there is.
    const makes = language.namings.some(({ name }) => reads.includes(`${name}/1`));
    return {
      changes,
      reads: makes ? undefined : reads,
      isBlind: laws.every(isProcess) && askedIn(laws, DONE).length === 0,
    };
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
