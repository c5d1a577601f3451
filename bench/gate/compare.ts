// What counts as a regression, and what as noise. Any change to a learner deals every run a new hand.
import { geometricMean } from '../measure.js';

/** Of one run. But for `steps`, each is a share, of which more is better. */
export type Figures = Readonly<Record<string, number>>;

/** For each trial, named `suite/world`, the figures of each seed. */
export type Results = Record<string, readonly Figures[]>;

/** A figure of one run is worse or better only by more than this. Play is judged on few episodes. */
const MARGINS: Figures = { laws: 0.01, concept: 0.02 };
const OTHER_MARGIN = 0.1;
const [NEARLY_RIGHT, WIDE_MARGIN] = [0.98, 0.25];
const STEPS = { ofTrial: 2, ofSuite: 1.3 };
/** Of a suite's runs, the share by which those that got worse may outnumber those that got better. One always may. */
const UNLUCKY_SHARE = 0.1;
/** A suite with fewer is judged by its trials alone. */
const FEWEST_RUNS = 4;

/** A sentence for each trial, and each suite, that is worse than on record. */
export function regressions(fresh: Results, recorded: Results): string[] {
  const names = Object.keys(fresh).filter((name) => name in recorded);
  const suites = new Set(names.map((name) => name.split('/')[0]));
  return [
    ...names.flatMap((name) => ofTrial(fresh[name], recorded[name]).map((text) => `${name}: ${text}`)),
    ...[...suites].flatMap((suite) => {
      const pairs = names
        .filter((name) => name.startsWith(`${suite}/`))
        .flatMap((name) =>
          fresh[name].slice(0, recorded[name].length).map((now, i) => [now, recorded[name][i]] as const),
        );
      return ofSuite(pairs).map((text) => `${suite}: ${text}`);
    }),
  ];
}

/** A figure that is missing counts as 0. */
function isWorse(key: string, now: Figures, then: Figures): boolean {
  if (key === 'steps') return isSound(then) && now.steps > STEPS.ofTrial * then.steps;
  // How wrong a wrong theory is depends on luck far more than whether it is wrong.
  const margin = then[key] >= NEARLY_RIGHT ? (MARGINS[key] ?? OTHER_MARGIN) : WIDE_MARGIN;
  return (now[key] ?? 0) < then[key] - margin;
}

/** A run that stopped early on wrong laws sets no mark for speed. */
function isSound({ honest }: Figures): boolean {
  return honest !== 0;
}

/** Worse only if every fresh run is worse than every recorded one. */
function ofTrial(fresh: readonly Figures[], recorded: readonly Figures[]): string[] {
  const listed = (runs: readonly Figures[], key: string): string => runs.map((run) => run[key] ?? 'none').join(', ');
  return Object.keys(recorded[0])
    .filter((key) => fresh.every((now) => recorded.every((then) => isWorse(key, now, then))))
    .map((key) => `${key} went from ${listed(recorded, key)} to ${listed(fresh, key)}`);
}

/** Catches a small loss in many worlds. */
function ofSuite(pairs: readonly (readonly [now: Figures, then: Figures])[]): string[] {
  if (pairs.length < FEWEST_RUNS) return [];
  const loses = (a: Figures, b: Figures): boolean =>
    Object.keys(b).some((key) => key !== 'steps' && isWorse(key, a, b));
  const worse = pairs.filter(([now, then]) => loses(now, then)).length;
  const better = pairs.filter(([now, then]) => loses(then, now)).length;
  const ratios = pairs
    .filter(([now, then]) => isSound(then) && now.steps && then.steps)
    .map(([now, then]) => now.steps / then.steps);
  const ratio = geometricMean(ratios);
  return [
    worse - better > Math.max(1, UNLUCKY_SHARE * pairs.length) &&
      `${worse} of ${pairs.length} runs are worse, and ${better} better`,
    ratio > STEPS.ofSuite && `runs take ${ratio.toFixed(2)} times the steps`,
  ].filter((text) => text !== false);
}
