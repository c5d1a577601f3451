import { indices } from '../logic/collections.js';
import { has } from '../logic/mask.js';
import { sharings } from './invention/sharing.js';
import type { Referee } from './referee.js';
import { hasSingleton, ruleFor, targetFor, type Problem } from './space/problem.js';
import { callsTarget, compacted, renamed, typesOf, variablesOf, type Atom, type Rule } from './space/rule.js';

/** Polishing is skipped or cut short past this much work, about a fifth of a second, since it may follow a timeout. */
const POLISH_WORK = 8_000_000;
/** Halvings of the gap in which a threshold may lie. */
const BISECTIONS = 12;

/** Improves the best program by small rewrites, each of which the referee checks on all the examples. */
export function polish(problem: Problem, referee: Referee): void {
  const isThreshold = ({ mode, args }: Atom): boolean => mode.predicate.kind === 'comparison' && args[1] < 0;
  const improve = (rewrites: () => Iterable<() => readonly Rule[] | undefined>): void => {
    for (let before; before !== referee.best;) {
      before = referee.best;
      for (const rewrite of rewrites()) {
        const rules = rewrite();
        if (rules && referee.offer(rules) === referee.best) break;
      }
    }
  };
  if (referee.best.rules.length > 1)
    problem.meter.within(POLISH_WORK, () => improve(() => omissions(referee.best.rules)));
  const hasThresholds = referee.best.rules.some(({ body }) => body.some(isThreshold));
  if (hasThresholds || referee.best.rules.some(({ body }) => body.some(callsTarget)))
    problem.meter.within(POLISH_WORK / 2, () =>
      improve(() => [...omissions(referee.best.rules), ...shortenings(referee.best.rules, problem)]),
    );
  if (hasThresholds) {
    problem.meter.within(POLISH_WORK, () => {
      for (const [i, { body }] of referee.best.rules.entries()) {
        for (const [j, atom] of body.entries()) if (isThreshold(atom)) centre(i, j, problem, referee);
      }
    });
  }
  if (problem.limits.invention && (problem.noisy || referee.best.errors === 0))
    problem.meter.within(POLISH_WORK, () => improve(() => sharings(referee.best.rules, problem)));
}

export function omissions(rules: readonly Rule[]): (() => Rule[])[] {
  return rules.map((_, i) => () => rules.toSpliced(i, 1));
}

/** Drops a literal, after making its own variable one that the clause already has. Two half-ranges become one range. */
export function* shortenings(rules: readonly Rule[], problem: Problem): Generator<() => Rule[] | undefined> {
  for (const [i, { head, body }] of rules.entries()) {
    const target = targetFor(rules[i], problem);
    const types = typesOf(body, target.types);
    for (const [j, atom] of body.entries()) {
      const own = atom.args.filter((arg) => arg >= head.arity && !has(variablesOf(body.slice(0, j)), arg));
      const merges = own.flatMap((from) =>
        indices(from)
          .filter((to) => types[to] === types[from])
          .map((to) => [from, to]),
      );
      for (const [from, to] of [[-1, -1], ...merges]) {
        const shorter = compacted(
          body.toSpliced(j, 1).map((each) => renamed(each, (variable) => (variable === from ? to : variable))),
          head.arity,
        );
        const rule =
          problem.limits.singletons || !hasSingleton(shorter, head.arity) ? ruleFor(target, shorter) : undefined;
        yield () => rule && rules.with(i, rule);
      }
    }
  }
}

/**
 * A threshold starts at a positive's own value. This moves it to a round number near the middle of the gap up to the
 * nearest negative, where it is likeliest to be right for new examples.
 */
function centre(ruleIndex: number, atomIndex: number, { vocabulary }: Problem, referee: Referee): void {
  const { rules, errors } = referee.best;
  const { head, body } = rules[ruleIndex];
  const { mode, args } = body[atomIndex];
  const start = vocabulary.numberOf(~args[1]);
  const at = (value: number): Rule[] => {
    const constant = vocabulary.symbols.intern(value);
    return rules.with(ruleIndex, { head, body: body.with(atomIndex, { mode, args: [args[0], ~constant] }) });
  };
  const fine = (value: number): boolean => referee.judge(at(value), errors).errors <= errors;
  const sign = mode.predicate === vocabulary.atLeast ? -1 : 1;
  let [near, far] = [0, Math.abs(start) / 64 || 1 / 64];
  for (let i = 0; i < BISECTIONS && fine(start + sign * far); i++) [near, far] = [far, 2 * far];
  for (let i = 0; i < BISECTIONS && far - near > near / 8; i++) {
    if (fine(start + (sign * (near + far)) / 2)) near = (near + far) / 2;
    else far = (near + far) / 2;
  }
  const middle = start + (sign * near) / 2;
  const roundings = indices(15).map((digits) => Number(middle.toPrecision(digits + 1)));
  const rounded = roundings.find((value) => Math.abs(value - middle) <= near / 4);
  // Between neighbouring whole numbers there is nothing to gain.
  if (rounded !== undefined && !(Number.isInteger(start) && near <= 1)) referee.offer(at(rounded), { ties: true });
}
