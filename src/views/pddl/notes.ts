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
  /** Likewise, predicates over numbers that no law which is written uses. */
  readonly numeric: readonly string[];
  /** Likewise, those that the world's own domain derives. */
  readonly derived: readonly string[];
  readonly hasCosts: boolean;
  readonly keepsChances: boolean;
}

/** What is missing, or less certain than it reads. Each is one line, to fit a comment. */
export function caveatsOf({ chances, gaps }: Rules, open: readonly Finding[] = []): string[] {
  const doubts = open.filter(({ kind }) => DOUBTS.includes(kind));
  return [
    ...gaps,
    ...chances,
    ...doubts.map(({ text }) => `the laws are not always right. ${text.replace(/\.$/, '').replace(/\s/g, ' ')}`),
  ];
}

export function omissionsOf(
  { lawful, writable, chances, wide, remembered }: Rules,
  { absent, numeric, derived, hasCosts, keepsChances }: Omitted,
): string[] {
  const unlikely = absent.filter((key) => writable.has(key));
  const unknown = absent.filter((key) => !lawful.has(key));
  const unwritable = absent.filter((key) => lawful.has(key) && !writable.has(key));
  return [
    unwritable.length > 0 && `no effect of ${named(unwritable, 'or')} can be written, so the domain has no such action`,
    unlikely.length > 0 &&
      `most likely nothing follows from ${named(unlikely, 'or')}, so the domain has no such action`,
    chances.length > 0 && !keepsChances && '--ppddl keeps the chances, for planners that read PPDDL',
    unknown.length > 0 && `the run learned no effect of ${named(unknown, 'or')}, so the domain has no such action`,
    hasCosts && 'the agent is not shown costs, so each action costs 1',
    derived.length > 0 && `the rules for ${named(derived)} are copied from the world's domain, not learned`,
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
