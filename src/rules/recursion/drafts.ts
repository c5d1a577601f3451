import { addNew, indices } from '../../logic/collections.js';
import { bitsIn, fullMask, has, maskOf } from '../../logic/mask.js';
import { Groundings } from '../space/groundings.js';
import { bodyHash } from '../space/hash.js';
import { Join } from '../space/join.js';
import { runnableOrder } from '../space/order.js';
import { modesFor, type Problem, type Target } from '../space/problem.js';
import { callsTarget, isSame, modeOf, typesOf, variablesIn, variablesOf, type Atom, type Rule } from '../space/rule.js';
import { Templates } from '../space/templates.js';

/** A recursive clause needs a few more variables than a connected part of another. */
const EXTRA_VARIABLES = 1;
/** Enough for trees. */
const MAX_RECURSIVE_CALLS = 2;
/** The positives on which the start of a body must do something new. */
const WITNESSES = 12;
const WITNESS_WORK = 20_000;
const FEW_CONSTANTS = 4;

/** A body under construction. */
interface Prefix {
  readonly body: readonly Atom[];
  readonly bound: number;
  /** For each atom that nothing depends on yet, the variables that it binds. */
  readonly idle: readonly number[];
}

/** Drafts the clauses of one target, for a search that tests whole programs. Every argument has a direction. */
export class Drafts {
  /** The work spent on cores so far. */
  work = 0;
  private readonly arity: number;
  private readonly computes: boolean;
  private readonly generators: Templates;
  private readonly tests: Templates;
  private readonly groundings: Groundings;

  private prefixes: Prefix[];
  /** By the length of the body. */
  private readonly levels: Rule[][];

  /** `callable` are the targets that its clauses may call. */
  constructor(
    private readonly problem: Problem,
    readonly target: Target,
    callable: readonly Target[],
  ) {
    const { limits } = problem;
    const modes = modesFor(target, problem.modes);
    const calls = callable.map(({ predicate, types, inputs }) => modeOf(predicate, types, { inputs }));
    const variables = Math.min(limits.variables, limits.partVariables + EXTRA_VARIABLES);
    this.arity = target.predicate.arity;
    this.generators = new Templates(
      [...modes.filter(({ negated }) => !negated), ...calls],
      this.arity,
      variables,
      problem,
    );
    this.tests = new Templates(modes, this.arity, variables, problem);
    this.computes = modes.some(({ predicate }) => predicate.kind === 'rules');
    this.groundings = new Groundings(problem);
    this.prefixes = [{ body: [], bound: target.inputs, idle: [] }];
    this.levels = [target.outputs === 0 ? [{ head: target.predicate, body: [] }] : []];
  }

  /**
   * The cores with bodies of that length: clauses that bind every output, and in which each literal is needed
   * for an output or for a recursive call. Every clause is a core with tests added.
   */
  *cores(length: number): Generator<undefined, readonly Rule[]> {
    const { target, levels } = this;
    while (levels.length <= length) {
      const tooLong = levels.length > this.problem.limits.body;
      // Few bodies are cores, so the others are made only when the next length needs them.
      if (levels.length > 1) this.prefixes = tooLong ? [] : yield* this.longer(false);
      levels.push((tooLong ? [] : yield* this.longer(true)).map(({ body }) => ({ head: target.predicate, body })));
    }
    return levels[length];
  }

  /** The clause with one more literal that calls no target. */
  specialisations({ head, body }: Rule): { rule: Rule; added: Atom }[] {
    const { target, groundings, problem } = this;
    if (body.length >= problem.limits.body) return [];
    const types = typesOf(body, target.types);
    const atoms = this.tests.after(types).flatMap((template) => {
      const filled = groundings.of(template);
      // Reading a value and then testing it finds the same, without trying every constant blind.
      return template.uses === 0 && filled.length > FEW_CONSTANTS && !problem.exhaustive ? [] : filled;
    });
    problem.meter.add(20 * atoms.length);
    return atoms.flatMap((added) => {
      const ordered = this.isRedundant(added, body) ? undefined : runnableOrder([...body, added], target.inputs);
      return ordered ? [{ rule: { head, body: ordered }, added }] : [];
    });
  }

  /** The prefixes with one more literal. With `whole`, only those that are cores. */
  private *longer(whole: boolean): Generator<undefined, Prefix[]> {
    const seen = new Set<number>();
    const longer: Prefix[] = [];
    for (const prefix of this.prefixes) {
      const before = this.problem.meter.work;
      longer.push(...this.extensions(prefix, whole, seen));
      this.work += this.problem.meter.work - before;
      yield;
    }
    return longer;
  }

  private extensions({ body, bound, idle }: Prefix, whole: boolean, seen: Set<number>): Prefix[] {
    const { arity, target } = this;
    const calls = body.filter(callsTarget).length;
    const next: Prefix[] = [];
    if (target.isTailRecursive && calls > 0) return next;
    const templates = this.generators.after(typesOf(body, target.types));
    this.problem.meter.add(2 * templates.length);
    for (const template of templates) {
      const { variables } = template;
      if (template.inputs & ~bound || (whole && fullMask(arity) & ~(bound | variables))) continue;
      const binds = variables & ~bound;
      const recursive = callsTarget(template);
      if (recursive ? calls === MAX_RECURSIVE_CALLS || !this.advances(template, body) : binds === 0) continue;
      // A table may be scanned for a constant, but not for a whole column.
      if (!(variables & bound) && template.open.length === 0 && template.args.length > 1) continue;
      const waiting = idle.filter((mask) => !(mask & variables));
      if (binds !== 0 && !(binds & fullMask(arity))) waiting.push(binds);
      if (waiting.length > (whole ? 0 : Math.max(2, arity))) continue;
      for (const atom of this.groundings.of(template)) {
        const longer = [...body, atom];
        this.problem.meter.add(10 * longer.length);

        if (this.isRedundant(atom, body) || !addNew(seen, bodyHash(longer, arity))) continue;
        if (calls > 0 || recursive || this.isFruitful(longer, binds))
          next.push({ body: longer, bound: bound | variables, idle: waiting });
      }
    }
    return next;
  }

  /** Whether the atom asks again what another has asked, and there has never been more than one answer to that. */
  private isRedundant(atom: Atom, body: readonly Atom[]): boolean {
    const { predicate, inputs, constants, negated } = atom.mode;
    const given = inputs | constants;
    if (predicate.calls?.isFunction(given) && !negated) {
      // A function that gave back its own input would be no step at all.
      if (atom.args.some((arg, i) => !has(given, i) && has(variablesIn(atom, given), arg))) return true;
      const asksSame = ({ mode, args }: Atom): boolean =>
        mode.predicate === predicate && !mode.negated && args.every((arg, i) => !has(given, i) || arg === atom.args[i]);
      if (given !== 0 && body.some(asksSame)) return true;
    }
    return body.some((other) => isSame(other, atom));
  }

  /**
   * Whether a call could be a step towards an end: it is not the head again and, unless the data are plain tables,
   * its inputs differ from each other, all come from the head's, and one of them is computed.
   */
  private advances({ mode, args }: Atom, body: readonly Atom[]): boolean {
    const inputs = args.filter((_, i) => has(mode.inputs, i));
    if (mode.predicate !== this.target.predicate) return true;
    if (args.every((arg, i) => !has(mode.inputs, i) || arg === i)) return false;
    const changed = maskOf(args.slice(0, -1), (arg, i) => arg !== i);
    if (this.target.isTailRecursive && (changed === 0 || changed & ~mode.inputs)) return false;
    if (!this.computes || this.problem.exhaustive) return true;
    const derived = body.reduce(
      (mask, atom) => (variablesIn(atom) & mask ? mask | variablesIn(atom) : mask),
      this.target.inputs,
    );
    const areOwn = new Set(inputs).size === inputs.length && inputs.every((arg) => has(derived, arg));
    return areOwn && inputs.some((arg) => has(derived & ~this.target.inputs, arg));
  }

  /**
   * Whether, on some positive's inputs, the body holds and its new variables are more than other names for old
   * ones.
   */
  private isFruitful(body: readonly Atom[], binds: number): boolean {
    const { target, arity, problem } = this;
    const known = variablesOf(body) | target.inputs;
    const all = bitsIn(known);
    const join = new Join(body, { bound: bitsIn(target.inputs), wanted: all.at(-1)! + 1 }, problem.meter);
    problem.meter.add(100);
    // An accumulator's first value is often one that changes nothing, as 0 is in a sum.
    const fresh = all.filter((variable) => variable >= arity && has(binds, variable) && !target.isTailRecursive);
    const old = all.filter((variable) => !has(binds, variable));
    const tries = (): boolean =>
      indices(Math.min(WITNESSES, target.positives.size)).some((row) => {
        const frame = target.positives.row(row);
        const differs = (): boolean => fresh.length === 0 || fresh.some((a) => old.every((b) => frame[a] !== frame[b]));
        return join.run(frame, 0, differs) === 'stopped';
      });
    return problem.meter.within(WITNESS_WORK, tries) ?? true;
  }
}
