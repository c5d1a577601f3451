import { argsOf, isCompound, isList, type Term } from '../term.js';

export interface Operator {
  readonly priority: number;
  /** The highest priority that each operand may have. */
  readonly left: number;
  readonly right: number;
}

export const TOP_PRIORITY = 1200;
export const ARGUMENT_PRIORITY = 999;

type Declarations = readonly (readonly [priority: number, type: string, names: string])[];

const STANDARD: Declarations = [
  [1200, 'xfx', ':- --> => ==>'],
  [1200, 'fx', ':- ?-'],
  [1150, 'fx', 'dynamic discontiguous initialization meta_predicate module_transparent multifile public'],
  [1150, 'fx', 'table thread_initialization thread_local volatile'],
  [1105, 'xfy', '|'],
  [1100, 'xfy', ';'],
  [1050, 'xfy', '-> *->'],
  [1000, 'xfy', ','],
  [900, 'fy', '\\+'],
  [800, 'xfx', ':='],
  [700, 'xfx', '< = =.. =@= \\=@= =:= =< == =\\= > >= @< @=< @> @>= \\= \\== as is >:< :<'],
  [600, 'xfy', ':'],
  [500, 'yfx', '+ - /\\ \\/'],
  [400, 'yfx', '* / // mod rdiv << >> rem div xor'],
  [200, 'xfx', '**'],
  [200, 'xfy', '^'],
  [200, 'fy', '- + \\'],
  [1, 'fx', '$'],
];

/** The operators that loading one of SWI-Prolog's libraries brings. */
const OF_LIBRARY = new Map<string, Declarations>([
  [
    'clpfd',
    [
      [760, 'yfx', '#<==>'],
      [750, 'xfy', '#==>'],
      [750, 'yfx', '#<=='],
      [740, 'yfx', '#\\/'],
      [730, 'yfx', '#\\'],
      [720, 'yfx', '#/\\'],
      [710, 'fy', '#\\'],
      [700, 'xfx', '#> #< #>= #=< #= #\\= in ins in_set'],
      [450, 'xfx', '..'],
      [150, 'fx', '#'],
    ],
  ],
  [
    'clpb',
    [
      [300, 'fy', '~'],
      [500, 'yfx', '#'],
    ],
  ],
  ['record', [[1150, 'fx', 'record']]],
]);

/** An operator table, which starts as SWI-Prolog's. */
export class Operators {
  readonly prefix = new Map<string, Operator>();
  readonly infix = new Map<string, Operator>();
  readonly postfix = new Map<string, Operator>();

  constructor(extra: Declarations = []) {
    this.declareAll([...STANDARD, ...extra]);
  }

  has(name: string): boolean {
    return this.infix.has(name) || this.prefix.has(name) || this.postfix.has(name);
  }

  /** Takes up the operators that a directive declares, imports or exports. */
  obey(directive: Term): void {
    if (isList(directive)) directive.items.forEach((item) => this.obey(item));
    if (!isCompound(directive)) return;
    const [first, second, third] = directive.args;
    if (directive.name === 'op' && typeof first === 'number' && typeof second === 'string' && third !== undefined) {
      for (const name of isList(third) ? third.items : [third]) {
        if (typeof name === 'string') this.declare(first, second, name);
      }
    } else if (directive.name === 'library' && first !== undefined) {
      const name = isCompound(first) ? argsOf(first).at(-1) : first;
      this.declareAll((typeof name === 'string' && OF_LIBRARY.get(name)) || []);
    } else if ([',', 'module', 'use_module', 'ensure_loaded'].includes(directive.name)) {
      directive.args.forEach((argument) => this.obey(argument));
    }
  }

  private declareAll(declarations: Declarations): void {
    for (const [priority, type, names] of declarations) {
      for (const name of names.split(' ')) this.declare(priority, type, name);
    }
  }

  private declare(priority: number, type: string, name: string): void {
    const table = type.startsWith('f') ? this.prefix : type.endsWith('f') ? this.postfix : this.infix;
    const left = type.startsWith('y') ? priority : priority - 1;
    const right = type.endsWith('y') ? priority : priority - 1;
    if (priority === 0) table.delete(name);
    else table.set(name, { priority, left, right });
  }
}
