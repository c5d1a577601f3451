import { memo } from '../../logic/collections.js';
import { has } from '../../logic/mask.js';
import type { Problem } from './problem.js';
import { ANY, BLANK, fits, inputsOf, variablesIn, type Atom, type Mode } from './rule.js';

/** In a template, a constant that is still to be chosen. */
const OPEN = BLANK + 1;

/** A literal that could be added to a body. */
export interface Template extends Atom {
  /** The same for the same literal after any body, however its new variables are numbered. */
  readonly id: number;
  /** The columns that hold the body's variables, and those variables. */
  readonly mask: number;
  readonly places: readonly number[];
  readonly uses: number;
  /** Masks of all its variables, and of those that must be bound first. */
  readonly variables: number;
  readonly inputs: number;
  /** How many variables it brings in. */
  readonly fresh: number;
  /** The columns that hold `OPEN`. */
  readonly open: readonly number[];
}

/** More constants in one literal single out examples. A longer body can still test more. */
const MAX_OPTIONAL_CONSTANTS = 2;
/** Keeps a very wide predicate from having millions of literals. */
const MAX_PER_MODE = 3000;

/** The literals that modes allow, by the types of the variables at hand. */
export class Templates {
  private readonly cache = new Map<string, Template[]>();
  private readonly ids = new Map<string, number>();

  constructor(
    private readonly modes: readonly Mode[],
    private readonly arity: number,
    private readonly maxVariables: number,
    private readonly problem: Pick<Problem, 'limits' | 'unsearched'>,
  ) {}

  after(types: readonly string[]): readonly Template[] {
    return memo(this.cache, types.join('\n'), () => this.modes.flatMap((mode, i) => this.of(mode, i, types)));
  }

  private of(mode: Mode, modeIndex: number, types: readonly string[]): Template[] {
    const templates: Template[] = [];
    const args: number[] = [];
    const fill = (column: number, fresh: number, optional: number): void => {
      if (column === mode.types.length) {
        if (this.isUseful(mode, args)) templates.push(this.template(mode, modeIndex, args.slice(), types.length));
        return;
      }
      if (templates.length >= MAX_PER_MODE)
        return void this.problem.unsearched.add(`most ways to call ${mode.predicate.name}/${mode.predicate.arity}`);
      const type = mode.types[column];
      const put = (arg: number, nextFresh = fresh, nextOptional = optional): void => {
        args[column] = arg;
        fill(column + 1, nextFresh, nextOptional);
      };
      if (has(mode.constants, column)) return put(OPEN);
      const ofHead = mode.headOnly && (column === 0 || mode.predicate.kind === 'equality');
      const taken = this.problem.limits.singleTypes.has(type) && types.includes(type);
      if (!has(mode.inputs, column) && !ofHead && !taken) {
        if (mode.negated) put(BLANK);
        else if (types.length + fresh < this.maxVariables) put(types.length + fresh, fresh + 1);
      }
      for (let known = 0; known < (ofHead ? this.arity : types.length); known++) {
        if (types[known].startsWith('#') ? type === types[known] : fits(type, types[known])) put(known);
      }
      if (has(mode.optional, column) && optional < MAX_OPTIONAL_CONSTANTS) put(OPEN, fresh, optional + 1);
    };
    fill(0, 0, 0);
    return templates;
  }

  private isUseful({ predicate, negated }: Mode, args: readonly number[]): boolean {
    if (predicate.kind === 'equality' && args[1] >= 0) return negated ? args[0] < args[1] : args[0] !== args[1];
    return args.some((arg) => arg >= 0);
  }

  private template(mode: Mode, modeIndex: number, args: number[], width: number): Template {
    const key = `${modeIndex}:${args.map((arg) => (arg >= width ? ANY : arg)).join()}`;
    const id = memo(this.ids, key, () => this.ids.size);
    const [places, open]: number[][] = [[], []];
    let [mask, uses, fresh] = [0, 0, 0];
    for (const [column, arg] of args.entries()) {
      if (arg === OPEN) open.push(column);
      else if (arg >= width) fresh++;
      else if (arg >= 0) {
        mask |= 1 << column;
        uses |= 1 << arg;
        places.push(arg);
      }
    }
    const [variables, inputs] = [variablesIn({ mode, args }), inputsOf({ mode, args })];
    return { id, mode, args, mask, places, uses, variables, inputs, fresh, open };
  }
}

/** The template's literal, with these symbols in its open columns. */
export function filled({ mode, args, open }: Template, symbols: readonly number[]): Atom {
  return { mode, args: args.map((arg, column) => (arg === OPEN ? ~symbols[open.indexOf(column)] : arg)) };
}
