import { indices } from '../../logic/collections.js';
import { has } from '../../logic/mask.js';
import { Groundings } from '../space/groundings.js';
import { runnableOrder } from '../space/order.js';
import { factCount, type Problem } from '../space/problem.js';
import {
  ANY,
  compacted,
  inputsOf,
  modeOf,
  renamed,
  typesOf,
  variablesOf,
  widthOf,
  type Atom,
  type Mode,
  type Predicate,
  type Rule,
} from '../space/rule.js';
import { Templates } from '../space/templates.js';

/** In a pattern, variable 0 is the scene, if the task has scenes. Its ports follow, and then its own variables. */
export const [SCENE, X, Y] = [0, 1, 2];
/** Variables that the clauses of a definition may use to join patterns. */
export const [Z, W] = [3, 4];

/** Gives the bodies of a definition, with a way to call the predicate itself. */
export type Clauses = (self: (...ports: number[]) => Atom) => Atom[][];

/** Stands for a recursive call until the predicate exists. */
const SELF = {} as Mode;

/** A short conjunction about one thing or two, from which definitions are put together. */
export interface Pattern {
  readonly body: readonly Atom[];
  /** Of the ports. */
  readonly types: readonly string[];
}

/** Up to this many facts, a proposed relation is computed whole. */
const SMALL_DATA = 3000;
/** Stands for the scene's type where there is none. No mode has it. */
const NO_SCENE = '#scene';

/** Lists the patterns that a task's modes allow, and makes predicates of them. */
export class Patterns {
  /** The type of the variable `SCENE`. */
  readonly scene: string;
  private readonly facts: number;
  private readonly templates: Templates;
  private readonly groundings: Groundings;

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
      { ...problem, limits: { ...limits, singleTypes } },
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
      return indices(types.length)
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
    this.unused = W;
    const middle = first.types.length === 1 ? X : keep ? Y : Z;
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

  /** A mode for a new predicate over those ports, or undefined if its clauses are beyond the limits. */
  define(types: readonly string[], clauses: Clauses): Mode | undefined {
    const { vocabulary, limits } = this.problem;
    this.unused = W + 1;
    const bodies = clauses((...ports) => ({ mode: SELF, args: [SCENE, ...ports] }));
    const scenic = bodies.some((body) => has(variablesOf(body.filter(({ mode }) => mode !== SELF)), SCENE));
    // Without a scene, the predicate lacks that argument and every variable moves down one.
    const shift = scenic ? 0 : 1;
    const arity = types.length + 1 - shift;
    const [sceneOnly, sceneAndFirst] = [0b01 >> shift, 0b11 >> shift];
    const inputs = bodies.some((body) => needsFirstPort(body, types.length)) ? sceneAndFirst : sceneOnly;
    const modeFor = (predicate: Predicate): Mode => modeOf(predicate, [this.scene, ...types].slice(shift), { inputs });
    const rulesOf = (head: Predicate): Rule[] =>
      bodies.map((body) => {
        const atoms = body.map((atom) =>
          atom.mode === SELF ? { mode: modeFor(head), args: atom.args.slice(shift) } : atom,
        );
        return {
          head,
          body: compacted(
            atoms.map((atom) => renamed(atom, (variable) => variable - shift)),
            arity,
          ),
        };
      });
    // On large data, the first port is the finest key that still spares a proof for each pair.
    const predicate = vocabulary.invent(arity, rulesOf, scenic || this.facts <= SMALL_DATA ? inputs : sceneAndFirst);
    const fitsLimits = ({ body }: Rule): boolean =>
      body.length <= limits.body && widthOf(body, arity) <= limits.variables;
    return bodies.length < limits.clauses && predicate.definition!.every(fitsLimits) ? modeFor(predicate) : undefined;
  }

  /** The pattern that calls a mode from `define`. */
  call(mode: Mode): Pattern {
    const scenic = mode.types[0] === this.scene;
    return {
      body: [{ mode, args: indices(mode.types.length).map((i) => (scenic ? i : i + 1)) }],
      types: mode.types.slice(scenic ? 1 : 0),
    };
  }

  private atomsAbout(types: readonly string[], variable: number, constants: boolean): Atom[] {
    const templates = this.templates.after(types).filter((template) => {
      const { args, open, mode } = template;
      const once = args.includes(variable) && args.indexOf(variable) === args.lastIndexOf(variable);
      return once && (constants || (open.length === 0 && !mode.negated)) && (inputsOf(template) & ~0b11) === 0;
    });
    return templates.flatMap((template) => this.groundings.of(template));
  }
}

/** Whether a literal needs the first port bound, or the body would leave a port unbound. */
function needsFirstPort(body: readonly Atom[], ports: number): boolean {
  const own = body.filter(({ mode }) => mode !== SELF);
  const bound = variablesOf(own.filter(({ mode }) => !mode.negated));
  const isBase = own.length === body.length;
  return !runnableOrder(own, 1 << SCENE) || (isBase && indices(ports).some((port) => !has(bound, X + port)));
}
