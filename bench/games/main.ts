import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { seconds, wholeNumber } from '../../src/cli/options.js';
import { indices } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { mean } from '../../src/logic/sums.js';
import { gymWorld, type GymSource } from '../../src/worlds/gym/gym-world.js';
import { allOf, countOf, reportFigure } from '../figures/report.js';
import { Gym } from '../gym/trials.js';
import { judge } from '../insight/judge.js';
import { inTurn, least } from '../insight/runs.js';
import { geometricMean, median } from '../measure.js';
import { life, noughtsAndCrosses } from './boards.js';
import { trial, type Game, type Result } from './trial.js';

/** DQN's score after 5,000,000 steps, read from the plot of kenjyoung/MinAtar at 4241f24. */
const DQN: Readonly<Record<string, number>> = {
  Breakout: 10,
  Freeway: 50,
  SpaceInvaders: 45,
  Asterix: 17,
  Seaquest: 20,
};
const MINATAR = { steps: 10_000, mostSeconds: 300, mostLaws: 40, leastStepsPerSecond: 30 };
const LEVELS = ['RedBlueDoors-8x8', 'Fetch-8x8-N3', 'Dynamic-Obstacles-8x8'].map((name) => `MiniGrid-${name}-v0`);
const LEVEL_STEPS = 5000;
const DRAWN = { levels: 20, leastSolved: 0.9, leastLevels: 15 };
const CRAFTER = { steps: 100_000, leastScore: 20 };

/** Each part, after an environment that must open for it to run. */
const PARTS: Readonly<Record<string, [string | undefined, () => Promise<void>]>> = {
  boards: [undefined, boards],
  minigrid: [LEVELS[0], minigrid],
  drawn: [LEVELS[0], drawn],
  minatar: [gameId('Breakout'), minatar],
  crafter: ['crafter_cells:CrafterCells-v0', crafter],
};

const options = new Command('npm run bench -- games')
  .option('--python <program>', 'the Python that has Gymnasium, and MiniGrid, MinAtar or Crafter', 'python3')
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(Object.keys(PARTS)))
  .addOption(
    new Option('--games <names...>', 'of MinAtar. Asterix and Seaquest are held out, and run only when named')
      .choices(Object.keys(DQN))
      .default(['Breakout', 'Freeway', 'SpaceInvaders']),
  )
  .option('--seeds <n>', 'runs of each game', wholeNumber(1), 5)
  .option('--first-seed <n>', 'the seed of the first run, and of the draw of levels', wholeNumber(0), 1)
  .option('--episodes <n>', 'of play after each run. Noughts and crosses has ten times as many', wholeNumber(1), 20)
  .option('--timeout <seconds>', 'for learning, and again for play', seconds)
  .option('--theories <folder>', 'where to leave the theory of each run')
  .parse()
  .opts<{
    python: string;
    only?: string[];
    games: string[];
    seeds: number;
    firstSeed: number;
    episodes: number;
    timeout?: number;
    theories?: string;
  }>();
const { python, episodes } = options;
process.env.PYTHONPATH = [fileURLToPath(new URL('.', import.meta.url)), process.env.PYTHONPATH ?? []]
  .flat()
  .join(delimiter);

for (const [name, [needed, part]] of Object.entries(PARTS)) {
  if (options.only && !options.only.includes(name)) continue;
  const lack = needed && (await new Gym(python).lack(needed));
  if (lack) console.log(`${name} is skipped: ${lack}\n`);
  else await part();
}

function gameId(name: string): string {
  return `minatar_games:MinAtar/${name}-v0`;
}

function opening(gym: string, more?: Partial<GymSource>): Game['open'] {
  return () => gymWorld({ gym, python, ...more });
}

function overSeeds(name: string, game: Game): Promise<Result[]> {
  return inTurn(indices(options.seeds), async (i) => {
    const seed = options.firstSeed + i;
    const { run, ...figures } = await trial(game, seed, options.timeout);
    const { stopped, steps, laws } = run.summary;
    console.error(`${name}, seed ${seed}: ${JSON.stringify({ stopped, steps, laws, ...figures })}`);
    if (options.theories) writeFileSync(join(options.theories, `${name}-${seed}.pl`), run.theory);
    return { run, ...figures };
  });
}

function percent(share: number): string {
  return `${Math.round(1000 * share) / 10}%`;
}

async function boards(): Promise<void> {
  const lives = await overSeeds('life', { open: () => life(8), steps: LEVEL_STEPS, episodes: 0 });
  const shares = await inTurn(lives, ({ run }) => judge(run.theory, life(12), { cases: 50 }));
  reportFigure(
    'games/life',
    allOf(shares, (each) => least(each) === 1),
  );
  const games = await overSeeds('noughts', { open: noughtsAndCrosses, steps: LEVEL_STEPS, episodes: 10 * episodes });
  const won = median(games.map(({ solved }) => solved));
  reportFigure('games/noughts', { result: percent(won), isMet: won >= 0.95 });
}

function solvedIn(levels: readonly string[]): Promise<number[]> {
  return inTurn(levels, async (level) => {
    const results = await overSeeds(level, { open: opening(level), steps: LEVEL_STEPS, episodes });
    return median(results.map(({ solved }) => solved));
  });
}

async function minigrid(): Promise<void> {
  const shares = await solvedIn(LEVELS);
  reportFigure('games/minigrid', { result: shares.map(percent).join(', '), isMet: Math.min(...shares) >= 0.95 });
}

/** Levels made by wave function collapse are left out, since they need further packages. */
async function drawn(): Promise<void> {
  const listing = execFileSync(python, ['-c', 'import gymnasium, minigrid; print(*sorted(gymnasium.registry))']);
  const others = String(listing)
    .split(/\s+/)
    .filter((id) => /^(MiniGrid|BabyAI)-(?!WFC)/.test(id) && !LEVELS.includes(id));
  const shares = await solvedIn(new Random(options.firstSeed).shuffled(others).slice(0, DRAWN.levels));
  const isSolved = (share: number): boolean => share >= DRAWN.leastSolved;
  reportFigure('games/drawn', {
    result: countOf(shares, isSolved),
    isMet: shares.filter(isSolved).length >= DRAWN.leastLevels,
  });
}

async function minatar(): Promise<void> {
  for (const name of options.games) {
    const results = await overSeeds(name, { open: opening(gameId(name)), steps: MINATAR.steps, episodes });
    const middle = (of: (result: Result) => number): number => median(results.map(of));
    const [score, pace] = [middle((each) => each.meanReturn), middle((each) => each.stepsPerSecond)];
    const [steps, laws] = [middle(({ run }) => run.summary.steps), middle(({ run }) => run.summary.laws ?? 0)];
    const time = middle((each) => each.seconds);
    const isCheap = (time * MINATAR.steps) / steps <= MINATAR.mostSeconds && pace >= MINATAR.leastStepsPerSecond;
    reportFigure(`games/${name}`, {
      result: `${score.toFixed(1)}; ${laws} laws from ${steps} steps in ${time.toFixed(0)} s; ${pace.toFixed(0)} steps/s`,
      isMet: score >= DQN[name] && laws <= MINATAR.mostLaws && isCheap,
    });
  }
}

/** Crafter's own score: the geometric mean of its achievements' rates, over the episodes of learning. */
async function crafter(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'wundt-crafter-'));
  const runs = await inTurn(indices(options.seeds), async (i) => {
    const achievements = join(folder, `${i}.jsonl`);
    const open = opening(PARTS.crafter[0]!, { arguments: { achievements } });
    writeFileSync(achievements, '');
    const { run } = await trial({ open, steps: CRAFTER.steps, episodes: 0 }, options.firstSeed + i, options.timeout);
    const lines = readFileSync(achievements, 'utf8').split('\n').slice(0, -1);
    const counts = lines.map((line) => Object.values(JSON.parse(line) as Record<string, number>));
    const rates = (counts[0] ?? [0]).map((_, k) => 100 * (mean(counts.map((each) => Number(each[k] > 0))) || 0));
    return { steps: run.summary.steps, score: geometricMean(rates.map((rate) => 1 + rate)) - 1 };
  }).finally(() => rmSync(folder, { recursive: true }));
  const score = median(runs.map((run) => run.score));
  reportFigure('games/crafter', {
    result: `${score.toFixed(1)}% after ${median(runs.map(({ steps }) => steps))} steps †`,
    isMet: score >= CRAFTER.leastScore,
  });
}
