import { expect, test } from 'vitest';
import { Random } from '../../src/logic/random.js';
import { learn } from '../../src/rules/evaluation/learn.js';

const BIAS = { recursion: false, invention: false, negation: false, maxBody: 3, maxVariables: 2 };

/** Parts with three traits. `examplesOf` labels each from whether it is old and wet, as one in sixteen is. */
function learned(examplesOf, count = 1500) {
  const random = new Random(2);
  const [background, positives, negatives] = [[], [], []];
  for (let i = 0; i < count; i++) {
    const traits = ['old', 'wet', 'red'].filter(() => random.chance(0.25));
    background.push(['part', `p${i}`], ...traits.map((trait) => [trait, `p${i}`]));
    for (const [example, holds] of examplesOf(`p${i}`, traits.includes('old') && traits.includes('wet'), random))
      (holds ? positives : negatives).push(example);
  }
  return learn({ background, positives, negatives, bias: BIAS }, { noisy: true });
}

const BOTH = String.raw`(old\(A\), wet\(A\)|wet\(A\), old\(A\))\.`;

test('a rare class gets its rule, though that is wrong more often than right', async () => {
  const { program } = await learned((part, isWorn, random) => [
    [['fails', part], random.chance(isWorn ? 0.35 : 0.004)],
  ]);
  expect(program).toMatch(new RegExp(String.raw`^% Support \d+, confidence [234]\d%\nfails\(A\) :- ${BOTH}\n$`));
});

test('so does the rare one of several classes', async () => {
  const { program } = await learned((part, isWorn, random) => {
    const fate = isWorn && random.chance(0.35) ? 'scrap' : 'keep';
    return ['scrap', 'keep'].map((each) => [['fate', part, each], each === fate]);
  }, 800);
  expect(program).toMatch(new RegExp(String.raw`^fate\(A, scrap\) :- ${BOTH}$`, 'm'));
});

test('a handful of positives is enough', async () => {
  let worn = 0;
  const { program } = await learned((part, isWorn) => [[['fails', part], isWorn && worn++ % 4 === 0]], 560);
  expect(program).toMatch(/^fails\(A\) :- (old|wet)\(A\)/m);
});

test('a rare class that nothing explains gets no rule', async () => {
  expect((await learned((part, _, random) => [[['fails', part], random.chance(0.03)]])).clauses).toEqual([]);
});
