// Finds the numbers that the exact laws leave unexplained, and qualitative laws for them.
import { checkpoint } from '../../logic/halting.js';
import { mean } from '../../logic/sums.js';
import { allRows, rowsOfData, thinned, varies, type Data } from '../../numeric/data.js';
import { quantify } from '../../numeric/qualitative/q2.js';
import { qualitativeTree } from '../../numeric/qualitative/sign-tree.js';
import { deviation, squaredError } from '../../numeric/statistics.js';
import { modelTree } from '../../numeric/trees/model-tree.js';
import { branchesOf } from '../../numeric/trees/tree.js';
import { treeValues } from '../../numeric/trees/values.js';
import { dot } from '../../numeric/vectors.js';
import type { Simulator } from '../../planning/simulator.js';
import type { Experience } from '../laws/experience.js';
import type { Cells, Gauges } from './gauges.js';
import type { Measure, Trend } from './trend.js';
import { measuresIn, worksheetOf, type Entry, type Worksheet } from './worksheet.js';

const LEAST_ROWS = 40;
/** The latest steps of an action, on which the exact laws are tried. */
const TRIED_STEPS = 40;
/** A number is unexplained if the laws miss this share of its change, in this share of the steps. */
const MISSED = { change: 0.25, steps: 0.5 };
/** Shares of the variance: that a first look must explain, which is more than a noisy constant seems to, and a trend. */
const EXPLAINED = { atFirst: 0.6, byChange: 0.5, byRelation: 0.9 };
/** Fainter inputs and smaller forks would add more laws than insight. */
const DETAIL = { input: 0.01, fork: 0.025 };
/** An inherited trend may be this much worse here, since steps towards a goal are larger than random ones. */
const WORSE = 3;
const MOST_BEARERS = 4;

/** How far one action changes one number or, without an action, what the number is. */
export interface Question extends Worksheet {
  readonly action?: string;
  readonly subject: Measure;
  readonly isOpen: boolean;
}

/** The steps are grouped by action. A number that `isStill` has only ever changed by noise. */
export function questionsIn(
  logs: readonly (readonly Experience[])[],
  gauges: Gauges,
  simulator: Simulator,
  isStill: (measure: Measure) => boolean,
): Question[] {
  const missed = logs.map((steps) =>
    missedIn(steps.slice(-TRIED_STEPS), gauges, simulator).filter((each) => !isStill(each)),
  );
  if (missed.every(({ length }) => length === 0)) return [];
  const changes = logs.flatMap((steps, i) => changesIn(steps, missed[i], gauges));
  const open = new Set(missed.flat().map(kindOf));
  const relations = relationsIn(logs.flat(), gauges).filter(({ subject }) => open.has(kindOf(subject)));
  return [...relations, ...changes].filter(
    ({ data: { target } }) => target.values.length >= LEAST_ROWS && varies(target.values),
  );
}

/**
 * Whether a quick tree predicts the last steps from the earlier ones. If not, the number is noise or has a hidden
 * cause. Steps from all over would not do, since within an episode any number that drifts gives away any other.
 */
export function isPromising({ data, isOpen }: Question): boolean {
  if (!isOpen) return false;
  checkpoint(Infinity);
  const rows = thinned(allRows(data), 300);
  const cut = Math.floor(0.7 * rows.length);
  const test = rowsOfData(data, rows.slice(cut));
  const tree = modelTree(rowsOfData(data, rows.slice(0, cut)));
  return (
    shareExplained(
      treeValues(tree, (leaf) => leaf, test.inputs, rows.length - cut),
      test,
    ) >= EXPLAINED.atFirst
  );
}

/** Of several numbers that determine each other, the best explained is taken to be the effect. Its changes then need no law. */
export function learnTrends(questions: readonly Question[]): Trend[] {
  const candidates = questions.flatMap((each) =>
    each.action || !isPromising(each) ? [] : (trendFor(each, EXPLAINED.byRelation) ?? []),
  );
  const relations: typeof candidates = [];
  const effects = new Set<string>();
  for (const each of candidates.sort((a, b) => b.explained - a.explained)) {
    if (causesOf(each.trend).some((cause) => effects.has(kindOf(cause)))) continue;
    relations.push(each);
    effects.add(kindOf(each.trend.subject));
  }
  const changes = questions.flatMap((each) => {
    if (!each.action) return [];
    const isEffect = (measure: Measure): boolean => effects.has(kindOf(measure));
    const causal = (_: unknown, i: number): boolean => !isEffect(each.inputs[i]);
    const data = { ...each.data, inputs: each.data.inputs.filter(causal) };
    return (
      trendFor(
        { ...each, inputs: each.inputs.filter(causal), data, isOpen: each.isOpen && !isEffect(each.subject) },
        EXPLAINED.byChange,
      ) ?? []
    );
  });
  return [...relations, ...changes].map(({ trend }) => trend);
}

/** The table of the trend's own question, with the trend's inputs. */
export function dataFor(trend: Trend, questions: readonly Question[]): Data | undefined {
  const question = questions.find(
    ({ action, subject }) => action === trend.action && subject.key === trend.subject.key,
  );
  const inputs = trend.inputs.flatMap(({ key }) => question?.data.inputs.find(({ name }) => name === key) ?? []);
  return question && inputs.length === trend.inputs.length ? { ...question.data, inputs } : undefined;
}

/** Whether trends from another run answer all these questions of change about as well as they did their own. */
export function stillHold(trends: readonly Trend[], questions: readonly Question[]): boolean {
  const holds = (trend: Trend, question: Question): boolean => {
    const data = dataFor(trend, [question]);
    if (!data) return false;
    const { values } = data.target;
    const predicted = treeValues(trend.tree, ({ formula }) => formula, data.inputs, values.length);
    return Math.sqrt(squaredError(predicted, values) / values.length) <= WORSE * trend.error;
  };
  return questions
    .filter((each) => each.action && isPromising(each))
    .every((each) => trends.some((trend) => holds(trend, each)));
}

function trendFor(
  { action, subject, inputs, data, isOpen }: Question,
  least: number,
): { trend: Trend; explained: number } | undefined {
  if (inputs.length === 0) return undefined;
  checkpoint(Infinity);
  const { values } = data.target;
  const tree = quantify(qualitativeTree(data, 'quin', DETAIL), data);
  const predicted = treeValues(tree, ({ formula }) => formula, data.inputs, values.length);
  const [size, error] = [dot(values, values), squaredError(predicted, values)].map((sum) =>
    Math.sqrt(sum / values.length),
  );
  const explained = shareExplained(predicted, data);
  const trend = {
    action,
    subject,
    inputs,
    tree,
    steps: values.length,
    size,
    error,
    ...(!isOpen && { isRedundant: true }),
  };
  return explained >= least ? { trend, explained } : undefined;
}

function shareExplained(predicted: Float64Array, { target: { values } }: Data): number {
  return 1 - squaredError(predicted, values) / (values.length * deviation(values) ** 2);
}

function causesOf({ inputs, tree }: Trend): Measure[] {
  return inputs.filter((_, i) => branchesOf(tree).some(({ leaf }) => leaf.signs[i] !== '0'));
}

/** The same for one place of one predicate, whichever entity it is about. */
function kindOf({ key }: Measure): string {
  return key.replace(/ \S*( \d+ \d+)$/, '$1');
}

/** The numbers whose changes the laws do not foresee. */
function missedIn(steps: readonly Experience[], gauges: Gauges, simulator: Simulator): Measure[] {
  const readings = steps.map(({ before, action, after }) =>
    [before, after, simulator.next(before, action)].map((state) => gauges.read(state, gauges.entitiesOf(action))),
  );
  return measuresIn(readings.map(([was]) => was)).filter(({ key }) => {
    const values = readings.map((three) => three.map((cells) => cells.get(key)?.value ?? NaN));
    const changed = values.filter(([was, is]) => Math.abs(is - was) > 0);
    const usual = mean(changed.map(([was, is]) => Math.abs(is - was)));
    return (
      changed.filter(([, is, due]) => !(Math.abs(due - is) < MISSED.change * usual)).length >=
      MISSED.steps * steps.length
    );
  });
}

/** What a trend is about, in these steps. */
export function entriesFor(
  { action, subject }: Pick<Trend, 'action' | 'subject'>,
  steps: readonly Experience[],
  gauges: Gauges,
): Entry[] {
  if (!action) return valuesIn(momentsIn(steps, gauges), subject);
  return shiftsIn(
    endsOf(
      steps.filter((step) => step.action.predicate === action),
      gauges,
    ),
    subject,
  );
}

function changesIn(steps: readonly Experience[], missed: readonly Measure[], gauges: Gauges): Question[] {
  const ends = endsOf(steps, gauges);
  return measuresIn(ends.map(([, after]) => after)).map((subject) => ({
    ...worksheetOf(shiftsIn(ends, subject), gauges.symbols),
    action: steps[0].action.predicate,
    subject,
    isOpen: missed.includes(subject),
  }));
}

function relationsIn(steps: readonly Experience[], gauges: Gauges): Question[] {
  const rows = momentsIn(steps, gauges);
  return measuresIn(rows).map((subject) => ({
    ...worksheetOf(valuesIn(rows, subject), gauges.symbols, subject),
    subject,
    isOpen: true,
  }));
}

function endsOf(steps: readonly Experience[], gauges: Gauges): [before: Cells, after: Cells][] {
  return steps.map(({ before, action, after }) => [
    gauges.before(before, action),
    gauges.read(after, gauges.entitiesOf(action)),
  ]);
}

function shiftsIn(ends: readonly [Cells, Cells][], { key }: Measure): Entry[] {
  return ends.flatMap(([cells, after]) => {
    const [was, is] = [cells.get(key), after.get(key)];
    return was && was.slot === is?.slot ? [{ cells, value: is.value - was.value }] : [];
  });
}

/** A row for each entity at each moment, or one for the moment if its numbers are of no entity. */
function momentsIn(steps: readonly Experience[], gauges: Gauges): Cells[] {
  return steps.flatMap(({ after }) => {
    const bearers = gauges.bearersIn(after).slice(0, MOST_BEARERS);
    return (bearers.length > 0 ? bearers : [-1]).map((entity) => gauges.read(after, [entity]));
  });
}

function valuesIn(rows: readonly Cells[], { key }: Measure): Entry[] {
  return rows.flatMap((cells) => (cells.has(key) ? [{ cells, value: cells.get(key)!.value }] : []));
}
