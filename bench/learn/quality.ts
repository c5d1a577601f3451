import { join } from 'node:path';
import { mean } from '../../src/logic/sums.js';
import { readSentences } from '../../src/logic/syntax/reader.js';
import { foldsOf } from '../../src/rules/evaluation/cross-validation.js';
import { plainExamples } from '../../src/rules/formats/examples.js';
import { allOf, reportFigure } from '../figures/report.js';
import { printTable } from '../measure.js';
import { bestAnswer, runAleph, runPopper, runWundt } from './learners.js';
import { folderOf } from './process.js';
import {
  CAP_SECONDS,
  costOf,
  isCorrect,
  judge,
  popperSizes,
  popperTasks,
  remembered,
  report,
  sum,
  textOf,
  type Setup,
} from './setup.js';
import { alephFiles, disguised, examplesOf, printLabelled, withExamples } from './variants.js';

const SEED = 1;
/** More time never gives a larger program, so a size that is reached this early needs no run of full length. */
const EARLY_SECONDS = 4;
const percent = (share?: number): string => (share === undefined ? '' : (100 * share).toFixed(1));

/** Sizes under `--optimal`, and the time to a proof beside Popper's. */
export async function benchOptimal(setup: Setup): Promise<void> {
  const sizes = popperSizes(setup);
  const rows = [];
  for (const { name, folder } of popperTasks(setup, 'noise-free').filter((task) => sizes.has(task.name))) {
    const within = async (timeout: number): Promise<{ size: number; proved: string; s: string }> => {
      const { program, seconds, stderr } = await runWundt(folder, ['--optimal', '--timeout', String(timeout)]);
      const verdict = await judge(setup, folder, program);
      const proved = stderr.text.includes('No better program exists') ? 'yes' : 'no';
      return { size: isCorrect(verdict) ? verdict.size : Infinity, proved, s: seconds.toFixed(2) };
    };
    const early = await within(EARLY_SECONDS);
    const Popper = sizes.get(name)!;
    const own = early.size <= Popper ? early : await within(CAP_SECONDS);
    const peer = setup.popper === undefined ? undefined : await runPopper(setup.popper, folder);
    rows.push({ task: name, Popper, ...own, 'Popper s': peer?.seconds.toFixed(2) ?? '' });
  }
  printTable(rows);
  const ratios = rows.flatMap(({ proved, s, 'Popper s': peer }) =>
    proved === 'yes' && peer !== '' && Number(peer) < CAP_SECONDS ? [Math.log(Number(peer) / Number(s))] : [],
  );
  if (ratios.length > 0)
    reportFigure('learn/proofs', { result: `${Math.exp(mean(ratios)).toFixed(1)} times, on ${ratios.length}` });
  reportFigure(
    'learn/optimal',
    allOf(rows, ({ size, Popper }) => size <= Popper),
  );
}

/** Accuracy on a third of the examples, after training on the rest. Then the same in disguise, and the whole task too. */
export async function benchHeldOut(setup: Setup): Promise<void> {
  const rows = [];
  for (const { name, folder } of popperTasks(setup, 'noise-free')) {
    const examples = examplesOf(folder);
    if (examples.positives.length + examples.negatives.length < 100) continue;
    const fold = foldsOf(examples, 3, SEED).find(({ train }) => train.positives.length > 0)!;
    const [train, test] = [fold.train, fold.test].map((part) => withExamples(folder, part));
    const accuracy = async (program: string, on: string): Promise<number> => (await judge(setup, on, program)).accuracy;
    const ofPopper = async (): Promise<number> =>
      accuracy(await bestAnswer(setup, train, await runPopper(setup.popper!, train)), test);
    rows.push({
      name,
      popper: await remembered(setup, `held-out ${name}`, setup.popper ? ofPopper : undefined),
      ours: await accuracy((await runWundt(train)).program, test),
      renamed: await accuracy((await runWundt(disguised(train))).program, disguised(test)),
    });
  }
  printTable(
    rows.map(({ name, ours, renamed, popper }) => ({
      task: name,
      'accuracy %': percent(ours),
      'disguised %': percent(renamed),
      'Popper %': percent(popper),
    })),
  );
  const ours = mean(rows.map((row) => row.ours));
  const renamed = mean(rows.map((row) => row.renamed));
  report(
    'Disguise changes accuracy by under a point',
    `${percent(renamed)}% against ${percent(ours)}%`,
    Math.abs(ours - renamed) < 0.01,
  );
  if (rows.some(({ popper }) => popper === undefined)) return;
  const theirs = mean(rows.map(({ popper }) => popper!));
  const worse = rows.filter((row) => row.ours < row.popper!).map(({ name }) => name);
  reportFigure('learn/held-out', {
    result: `${percent(ours)}% on ${rows.length} tasks; disguised, ${percent(renamed)}%`,
    peer: `Popper ${percent(theirs)}%`,
    isMet: ours >= theirs,
  });
  report(
    'As accurate as Popper on each task',
    `${rows.length - worse.length} of ${rows.length} ${worse.join(' ')}`,
    worse.length === 0,
  );
}

/** Whether the whole tasks are still solved, and as briefly, with new names and in a new order. */
export async function benchDisguise(setup: Setup): Promise<void> {
  const rows = [];
  for (const { name, folder } of popperTasks(setup, 'noise-free')) {
    const sizeOn = async (task: string): Promise<number> => {
      const verdict = await judge(setup, task, (await runWundt(task)).program);
      return isCorrect(verdict) ? verdict.size : Infinity;
    };
    rows.push({ task: name, size: await sizeOn(folder), disguised: await sizeOn(disguised(folder)) });
  }
  printTable(rows.filter(({ size, disguised }) => size !== disguised));
  const [plain, renamed] = [sum(rows.map(({ size }) => size)), sum(rows.map((row) => row.disguised))];
  report(
    'Disguise changes the total size by under 5%',
    `${renamed} against ${plain}`,
    Math.abs(renamed - plain) < 0.05 * plain,
  );
}

/** Size plus errors on the noisy tasks. */
export async function benchNoisy(setup: Setup): Promise<void> {
  const rows = [];
  for (const { name, folder } of popperTasks(setup, 'noisy')) {
    const cost = async (program: string): Promise<number> => costOf(await judge(setup, folder, program));
    const ofPopper = async (): Promise<number> =>
      cost(await bestAnswer(setup, folder, await runPopper(setup.popper!, folder, ['--noisy']), true));
    const Popper = await remembered(setup, `noisy ${name}`, setup.popper ? ofPopper : undefined);
    const { program, seconds } = await runWundt(folder, ['--noisy']);
    rows.push({ task: name, 'size + errors': await cost(program), s: seconds.toFixed(1), Popper: Popper ?? '' });
  }
  printTable(rows);
  if (rows.some(({ Popper }) => Popper === '')) return;
  reportFigure(
    'learn/noisy',
    allOf(rows, (row) => row['size + errors'] <= Number(row.Popper)),
  );
}

/** The seeds that deal the folds. */
const DEALS = [1, 2, 3];

/** Accuracy on the same three deals of ten folds for both learners, and the time on all the examples. */
export async function benchFolds(setup: Setup, name: string): Promise<void> {
  const folder = join(setup.data, 'aleph');
  const main = textOf(folder, `${name}.b`);
  const [positives, negatives] = ['f', 'n'].map((kind) =>
    plainExamples(readSentences(textOf(folder, `${name}.${kind}`))),
  );
  const background = main.replace(/^:- *(?:mode[hb]|determination|set)\(.*$/gm, '');
  const crossValidate = async (
    learn: (stem: string) => Promise<{ program: string }>,
    seed: number,
  ): Promise<number> => {
    let right = 0;
    for (const { train, test } of foldsOf({ positives, negatives }, 10, seed)) {
      const { program } = await learn(alephFiles(main, train));
      if (program === '') throw new Error(`A learner gave no program for a fold of ${name}.`);
      const { tp, tn } = await judge(setup, folderOf({ 'bk.pl': background, 'exs.pl': printLabelled(test) }), program);
      right += tp + tn;
    }
    return right / (positives.length + negatives.length);
  };
  const aleph = setup.aleph === undefined ? undefined : (stem: string) => runAleph(setup.aleph!, stem, 600);
  const [ours, theirs]: number[][] = [[], []];
  for (const seed of DEALS) {
    const peer = await remembered(setup, `${name} ${seed}`, aleph && (() => crossValidate(aleph, seed)));
    if (peer !== undefined) theirs.push(peer);
    ours.push(await crossValidate(runWundt, seed));
    console.log(`Deal ${seed}: ${percent(ours.at(-1)!)}%${peer === undefined ? '' : `, Aleph ${percent(peer)}%`}`);
  }
  console.log(`All examples: ${(await runWundt(join(folder, name))).seconds.toFixed(1)} s`);
  if (theirs.length < ours.length) return;
  reportFigure(`learn/${name}`, {
    result: `${percent(mean(ours))}%`,
    peer: `Aleph ${percent(mean(theirs))}%`,
    isMet: mean(ours) >= mean(theirs),
  });
}
