import { Groundings, spreadRows } from '../space/groundings.js';
import { Join } from '../space/join.js';
import { mix } from '../space/hash.js';
import { runnableOrder } from '../space/order.js';
import { factCount, rowOf, type Problem } from '../space/problem.js';
import {
  ANY,
  compacted,
  fullMask,
  has,
  inputsOf,
  modeOf,
  range,
  renamed,
  typesOf,
  variablesIn,
  variablesOf,
  type Atom,
  type Mode,
  type Predicate,
  type Rule,
} from '../space/rule.js';
import { Templates } from '../space/templates.js';

/** In a pattern, variable 0 is the scene, if the task has scenes. Its ports follow, and then its own variables. */
export const [SCENE, X, Y] = [0, 1, 2];

/** A short conjunction about one thing or two, from which definitions are put together. */
export interface Pattern {
  readonly body: readonly Atom[];
  /** Of the ports. */
  readonly types: readonly string[];
}

/** Things of each type on which patterns are compared. */
const PROBES = 200;
const PROBE_SCENES = 12;
const PROBE_WORK = 150_000;
/** Up to this many facts, a proposed relation is computed whole. */
const SMALL_DATA = 3000;
/** Stands for the scene's type where there is none. No mode has it. */
const NO_SCENE = '#scene';

/** Lists the patterns that a task's modes allow, and makes predicates of them. */
export class Patterns {
  private readonly scene: string;
  private readonly facts: number;
  private readonly templates: Templates;
  private readonly groundings: Groundings;
  private readonly probes = new Map<string, number[][]>();
  private readonly signatures = new Set<string>();
  /** Variables that `apply` has not used yet. */
  private unused = 0;

  constructor(private readonly problem: Problem) {
    const { modes, limits, targets } = problem;
    const first = targets[0].types[0];
    const comesFirst = modes.some(({ types }) => types.length > 2 && types.lastIndexOf(first) === 0);
    const elsewhere = modes.some(({ types }) => types.lastIndexOf(first) > 0);
    const single = [...limits.singleTypes].find((type) =>
      modes.some(({ types }) => types.length > 2 && types.includes(type)),
    );
    this.scene = single ?? (comesFirst && !elsewhere ? first : NO_SCENE);
    this.facts = factCount(problem);
    const singleTypes = new Set([...limits.singleTypes, this.scene]);
    this.templates = new Templates(
      modes.filter(({ headOnly }) => !headOnly),
      0,
      limits.partVariables + 1,
      { ...limits, singleTypes },
    );
    this.groundings = new Groundings(problem);
  }

  /** The types of things that literals are about. */
  get types(): string[] {
    const all = this.problem.modes.flatMap(({ types, constants }) => types.filter((_, i) => !has(constants, i)));
    return [...new Set(all)].filter((type) => type !== this.scene && type !== ANY && !type.startsWith('#'));
  }

  /** Single literals that lead from a thing of that type to another thing. */
  links(type: string): Pattern[] {
    const links = this.atomsAbout([this.scene, type], X, false).flatMap((atom) => {
      const types = typesOf([atom], [this.scene, type]);
      return range(types.length)
        .slice(Y)
        .map((port) => ({
          body: [renamed(atom, (variable) => (variable === port ? Y : variable === Y ? port : variable))],
          types: [type, types[port]],
        }));
    });
    // Those that keep the user's order of arguments come first, so that definitions read the same way round.
    const isBackward = ({ body: [{ args }] }: Pattern): number => Number(args.indexOf(X) > args.indexOf(Y));
    return links.sort((a, b) => isBackward(a) - isBackward(b));
  }

  /** Single literals about a thing of that type. */
  tests(type: string): Pattern[] {
    return this.atomsAbout([this.scene, type], X, true).map((atom) => ({ body: [atom], types: [type] }));
  }

  /** One pattern after the other: the first's last port is the second's first, and is hidden unless `keep` is set. */
  chain(first: Pattern, second: Pattern, keep = false): Pattern {
    this.unused = Y + 2;
    const middle = first.types.length === 1 ? X : keep ? Y : Y + 1;
    const body = [...this.apply(first, X, middle), ...this.apply(second, middle, Y)];
    const types = keep || first.types.length === 1 ? first.types : [first.types[0], ...second.types.slice(1)];
    return { body: compacted(body, 1 + types.length), types };
  }

  /** The pattern's atoms, with these variables at its ports and new ones for its own. */
  apply({ body, types }: Pattern, ...ports: number[]): Atom[] {
    const own = new Map<number, number>();
    const rename = (variable: number): number => {
      if (variable <= types.length) return variable === SCENE ? SCENE : ports[variable - 1];
      if (!own.has(variable)) own.set(variable, this.unused++);
      return own.get(variable)!;
    };
    return body.map((atom) => renamed(atom, rename));
  }

  /**
   * A mode for a new predicate over those ports. `clauses` gets a way to call the predicate itself, and may use the
   * variables up to `Y + 2` freely. Undefined if a clause cannot run or is beyond the limits.
   */
  define(types: readonly string[], clauses: (self: (...ports: number[]) => Atom) => Atom[][]): Mode | undefined {
    const { vocabulary, limits } = this.problem;
    const draft = (self: (...ports: number[]) => Atom): Atom[][] => ((this.unused = Y + 3), clauses(self));
    const plain = draft(() => ({ mode: this.problem.modes[0], args: [] }));
    const scenic = plain.some((body) => has(variablesOf(body), SCENE));
    const offset = scenic ? 0 : 1;
    const arity = types.length + 1 - offset;
    // The first port is an input if some literal needs it, or if nothing else in a clause would bind it.
    const needed = plain.some(
      (body) =>
        !runnableOrder(body, 1 << SCENE) ||
        types.some((_, i) => !has(boundBy(body), X + i) && body.every(({ args }) => args.length > 0)),
    );
    const inputs = (needed ? 0b11 : 0b01) >> offset;
    let mode!: Mode;
    let valid = plain.length < limits.clauses;
    const rulesOf = (head: Predicate): Rule[] => {
      mode = modeOf(head, scenic ? [this.scene, ...types] : types, { inputs });
      return draft((...ports) => ({ mode, args: scenic ? [SCENE, ...ports] : ports })).map((atoms) => {
        const body = compacted(
          atoms.map((atom) => renamed(atom, (variable) => variable - offset)),
          arity,
        );
        valid &&= body.length <= limits.body && (variablesOf(body) | fullMask(arity)) <= fullMask(limits.variables);
        return { head, body };
      });
    };
    // The first port is the finest key that still spares a proof for each pair.
    const small = scenic || this.facts <= SMALL_DATA;
    vocabulary.invent(arity, rulesOf, small ? inputs : 0b11 >> offset);
    return valid ? mode : undefined;
  }

  /** The pattern that calls a mode from `define`. */
  call(mode: Mode): Pattern {
    const scenic = mode.types[0] === this.scene;
    return {
      body: [{ mode, args: range(mode.types.length).map((i) => (scenic ? i : i + 1)) }],
      types: mode.types.slice(scenic ? 1 : 0),
    };
  }

  /** Whether it holds somewhere, and differs from every pattern that was asked about before. */
  isNovel({ body, types }: Pattern): boolean {
    const { meter } = this.problem;
    const probes = this.probesOf(types[0]);
    const join = new Join(body, { bound: [SCENE, X], wanted: types.length + 1 }, meter);
    const answers = new Set<number>();
    const sound = meter.within(PROBE_WORK, () =>
      probes.every((probe, i) => {
        const frame = [...probe];
        return (
          join.run(frame, 0, () => (answers.add(mix(i, types.length > 1 ? frame[Y] : 0)), types.length === 1)) !==
          'faulty'
        );
      }),
    );
    meter.add(100 + 5 * probes.length);
    if (!sound || answers.size === 0 || (types.length === 1 && answers.size === probes.length)) return false;
    const { size } = this.signatures;
    return this.signatures.add(`${types.join()} ${[...answers].reduce((a, b) => (a + b) | 0)}`).size > size;
  }

  private atomsAbout(types: readonly string[], variable: number, constants: boolean): Atom[] {
    const templates = this.templates.after(types).filter((template) => {
      const { args, open, mode } = template;
      const once = args.includes(variable) && args.indexOf(variable) === args.lastIndexOf(variable);
      return once && (constants || (open.length === 0 && !mode.negated)) && (inputsOf(template) & ~0b11) === 0;
    });
    return templates.flatMap((template) => this.groundings.of(template));
  }

  /** Some things of that type, each with its scene. */
  private probesOf(type: string): number[][] {
    if (!this.probes.has(type)) {
      const { modes, targets, valuesOf } = this.problem;
      const tables = [
        ...targets.flatMap(({ types, positives, negatives }) =>
          [positives, negatives].map((facts) => ({ types, facts })),
        ),
        ...modes.flatMap(({ types, predicate: { facts }, negated }) => (facts && !negated ? [{ types, facts }] : [])),
      ].filter(({ types }) => types.includes(type));
      const scenic = tables.filter(({ types }) => types.includes(this.scene));
      const sources = scenic.length > 0 ? scenic : tables;
      const pairs = sources.flatMap(({ types, facts }) => {
        const count = Math.ceil(((scenic.length > 0 ? 4 : 1) * PROBES) / sources.length);
        const rows = spreadRows(facts.size, count).map((row) => rowOf(facts, row));
        return rows.flatMap((row) =>
          row.filter((_, i) => types[i] === type).map((value) => [row[types.indexOf(this.scene)] ?? 0, value]),
        );
      });
      const all =
        pairs.length > 0
          ? pairs
          : valuesOf(type)
              .slice(0, PROBES)
              .map((value) => [0, value]);
      const scenes = [...new Set(all.map(([scene]) => scene))].slice(0, PROBE_SCENES);
      const kept = all.filter(([scene]) => scenes.includes(scene));
      this.probes.set(type, [...new Map(kept.map((pair) => [pair.join(), pair])).values()]);
    }
    return this.probes.get(type)!;
  }
}

function boundBy(body: readonly Atom[]): number {
  return body.reduce((mask, atom) => (atom.mode.negated ? mask : mask | variablesIn(atom)), 0);
}
