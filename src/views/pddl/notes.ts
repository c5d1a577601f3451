// Where a PDDL domain says more or less than the run that it comes from.
import type { Finding } from '../../agent/audit.js';
import { parseIndicator } from '../../logic/term.js';
import { listed } from '../words.js';
import type { Rules } from './rules.js';

/** The findings of an audit that tell of steps which went against the laws. */
const DOUBTS: readonly Finding['kind'][] = ['change', 'chance', 'hidden', 'misperception'];

interface Omitted {
  /** Actions that the domain lacks, as `name/arity`. */
  readonly absent: readonly string[];
  /** Likewise, predicates over numbers. */
  readonly numeric: readonly string[];
  readonly hasCosts: boolean;
  readonly keepsChances: boolean;
}

/** What is less certain than it reads. Each is one line, to fit a comment. */
export function caveatsOf({ chances }: Rules, open: readonly Finding[] = []): string[] {
  const doubts = open.filter(({ kind }) => DOUBTS.includes(kind));
  return [
    ...chances,
    ...doubts.map(({ text }) => `the laws are not always right. ${text.replace(/\.$/, '').replace(/\s/g, ' ')}`),
  ];
}

export function omissionsOf(
  { lawful, chances, wide, remembered }: Rules,
  { absent, numeric, hasCosts, keepsChances }: Omitted,
): string[] {
  const [unknown, unlikely] = [false, true].map((hasLaw) => absent.filter((key) => lawful.has(key) === hasLaw));
  return [
    unlikely.length > 0 &&
      `most likely nothing follows from ${named(unlikely, 'or')}, so the domain has no such action`,
    chances.length > 0 && !keepsChances && '--probabilistic keeps the chances, for planners that read PPDDL',
    unknown.length > 0 && `the run learned no effect of ${named(unknown, 'or')}, so the domain has no such action`,
    hasCosts && 'the agent is not shown costs, so each action costs 1',
    numeric.length > 0 && `facts with numbers are left out: ${named(numeric)}`,
    wide.length > 0 && `concepts that a planner would ground for too many objects are written out: ${named(wide)}`,
    remembered.length > 0 &&
      `a problem must state the facts of ${named(remembered)}, which the agent knows from history, and no exported action changes them`,
  ].filter((note) => note !== false);
}

function named(keys: readonly string[], conjunction?: string): string {
  const names = keys.map((key) => parseIndicator(key).name);
  return listed(names, conjunction);
}
