import { InputError, placeOf } from '../../logic/input-error.js';
import { indicatorIn } from '../../logic/syntax/directives.js';
import type { Sentence } from '../../logic/syntax/reader.js';
import {
  argsOf,
  argumentsIf,
  indicatorOf,
  isCompound,
  isList,
  isLiteral,
  isVariable,
  list,
  literal,
  nameOf,
  variable,
  type Term,
} from '../../logic/term.js';
import { indicatorOfMode, type Argument, type Bias, type Mode } from '../task.js';
import { excerpt } from './examples.js';

const ROLES = new Map<string, Argument['role']>([
  ['+', 'in'],
  ['-', 'out'],
  ['#', 'constant'],
]);

/** Collects the modes, determinations and settings of an Aleph or Progol file. */
export class AlephBias {
  private readonly head: Mode[] = [];
  private readonly body: Mode[] = [];
  /** From `mode/2`, which declares both kinds. */
  private readonly either: Mode[] = [];
  private readonly determinations: { target: string; called: string }[] = [];
  private readonly limits: { -readonly [Key in keyof Bias]: Bias[Key] } = {};
  /** Settings that are not honoured, as they were written. */
  readonly ignored: string[] = [];

  /** Whether the goal of a directive was about the bias. */
  take(goal: Term, sentence: Sentence): boolean {
    if (!isCompound(goal)) return false;
    const [first, second] = goal.args;
    switch (indicatorOf(goal)) {
      case 'modeh/2':
        this.head.push(modeOf(second, sentence));
        return true;
      case 'modeb/2':
        this.body.push(modeOf(second, sentence));
        return true;
      case 'mode/2':
        this.either.push(modeOf(second, sentence));
        return true;
      case 'determination/2':
        this.determine(first, second, sentence);
        return true;
      case 'set/2':
      case 'aleph_set/2':
        if (!this.set(first, second)) this.ignored.push(`${excerpt(first)} = ${excerpt(second)}`);
        return true;
      case 'set/1':
      case 'unset/1':
      case 'noset/1':
        this.ignored.push(excerpt(goal));
        return true;
      default:
        return false;
    }
  }

  /** The predicates that a Progol file gives examples of. */
  get targets(): ReadonlySet<string> {
    return new Set([...this.head.map(indicatorOfMode), ...this.determinations.map(({ target }) => target)]);
  }

  /** The bias for examples of these predicates. Without modes, the learner infers them. */
  build(targets: ReadonlySet<string>): Bias {
    const isTarget = (mode: Mode): boolean => targets.has(indicatorOfMode(mode));
    const head = [...this.head, ...this.either].filter(isTarget);
    const offered = [...this.body, ...this.either];
    if (head.length + offered.length === 0) return this.limits;
    // Aleph uses only what is determined. Progol has no need of determinations.
    const body =
      this.determinations.length === 0
        ? [...this.body, ...this.either.filter((mode) => !isTarget(mode))]
        : offered.flatMap((mode) => this.determined(mode));
    return {
      head: head.length > 0 ? head : undefined,
      body,
      recursion: body.some(isTarget),
      invention: false,
      negation: false,
      thresholds: false,
      singletons: true,
      freeHeadVariables: true,
      ...this.limits,
    };
  }

  private determined(mode: Mode): Mode[] {
    const names = mode.negated ? ['not/1', '\\+/1', indicatorOfMode(mode)] : [indicatorOfMode(mode)];
    const targets = this.determinations.filter(({ called }) => names.includes(called)).map(({ target }) => target);
    return targets.length > 0 ? [{ ...mode, targets }] : [];
  }

  private determine(first: Term, second: Term, sentence: Sentence): void {
    const [target, called] = [indicatorIn(first), indicatorIn(second)];
    if (!target || !called) throw new InputError('expected determination(Name/Arity, Name/Arity)', placeOf(sentence));
    this.determinations.push({ target, called });
  }

  private set(name: Term, value: Term): boolean {
    if (typeof value !== 'number' || !Number.isInteger(value) || value < 0) return false;
    if (name === 'clauselength') this.limits.maxBody = Math.max(0, value - 1);
    else if (name === 'c') this.limits.maxBody = value;
    else if (name === 'noise') this.limits.clauseNoise = value;
    else if (name === 'minpos') this.limits.minPositives = value;
    else return false;
    return true;
  }
}

function modeOf(term: Term, sentence: Sentence): Mode {
  const negated = argumentsIf(term, 'not', 1) ?? argumentsIf(term, '\\+', 1);
  if (negated) return { ...modeOf(negated[0], sentence), negated: true };
  if (!isLiteral(term))
    throw new InputError(`expected a mode such as p(+a, -b), found ${excerpt(term)}`, placeOf(sentence));
  return { name: nameOf(term), args: argsOf(term).map(argumentOf) };
}

function argumentOf(term: Term): Argument {
  const parts: Record<string, Argument> = {};
  const hollow = (part: Term): Term => {
    const role = isCompound(part) && part.args.length === 1 ? ROLES.get(part.name) : undefined;
    if (role || isVariable(part)) {
      const name = `P${Object.keys(parts).length}`;
      parts[name] = isCompound(part) ? { type: excerpt(part.args[0]), role } : {};
      return variable(name);
    }
    if (isList(part)) return list(part.items.map(hollow), part.tail === undefined ? undefined : hollow(part.tail));
    return isCompound(part) ? literal(part.name, part.args.map(hollow)) : part;
  };
  const shape = hollow(term);
  if (isVariable(shape)) return parts[shape.name];
  return Object.keys(parts).length === 0 ? { fixed: term } : { structure: { term: shape, parts } };
}
