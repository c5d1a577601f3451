// The gate's trials. Each is one run of another suite, reduced to figures that a busy machine does not change.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from '../../src/index.js';
import { builtInWorld } from '../../src/worlds/built-in.js';
import { OTHER_WORLDS } from '../discover/worlds.js';
import { learnFromLog, LOGS } from '../gym/logs.js';
import { Gym } from '../gym/trials.js';
import { judge } from '../insight/judge.js';
import { noisy, plain, transferred } from '../insight/laws.js';
import { PARTIAL_WORLDS } from '../insight/partial-worlds.js';
import { judged, learn, least, RIGHT } from '../insight/runs.js';
import { built, clearness, learnedBlocks, scored, sourceOf } from '../insight/towers.js';
import { EPISODES, expertsPlay, optimalShare } from '../insight/values.js';
import { designOf, DESIGNS, symbolicWorld } from '../insight/worlds/index.js';
import { libraryOf } from '../library.js';
import { outsideSubjects } from '../verdicts/outside.js';
import { using, type Subject } from '../verdicts/subject.js';
import { scoreOf, verdictOf } from '../verdicts/verdict.js';
import { DISGUISED, PLAIN, type Disguise } from '../xpero/agreement.js';
import { EXACT_WORLDS } from '../xpero/exact-worlds.js';
import { exactness, findingOf, runIn, WORLDS } from '../xpero/trials.js';
import type { Figures } from './compare.js';
import { pddlTrial } from './pddl.js';

type Trial = (seed: number) => Promise<Figures>;
type Trials = Readonly<Record<string, Trial>>;

export interface Places {
  readonly python?: string;
  readonly pddl?: string;
  readonly outside?: string;
}

const LOG_STEPS = 5000;
const [PLAYED, LAKE_EPISODES] = [40, 300];
const TOWER = { size: 12, episodes: 5 };
/** Past these, a run is judged as it stands. */
const MOST_STEPS = { values: 1000, outside: 400 };
/** In these, a few hundred steps take minutes. */
const LEFT_OUT = /^(faults\/|twist\/(drift|all)$)/;

const { discover, act } = await libraryOf();

function each(names: readonly string[], trial: (name: string, seed: number) => Promise<Figures>): Trials {
  return Object.fromEntries(names.map((name) => [name, (seed: number) => trial(name, seed)]));
}

/** `honest` is 0 for a run that converged on wrong laws, and `earned` is 1 for one that converged on right ones. */
function ofVerdict(stopped: string, isRight: boolean): Figures {
  const converged = stopped === 'converged';
  return { honest: Number(isRight || !converged), earned: Number(isRight && converged) };
}

function ofLaws({ summary: { steps, stopped } }: Run, laws: number): Figures {
  return { steps, laws, ...ofVerdict(stopped, laws >= RIGHT) };
}

async function ofDesign(name: string, learning: Promise<Run>): Promise<Figures> {
  const run = await learning;
  return ofLaws(run, least(await judged(run, designOf(name))));
}

async function towers(seed: number, blocks?: string): Promise<Figures> {
  const run = await learnedBlocks(seed, { blocks });
  const { solved } = await built(run, sourceOf(TOWER.size, { blocks }), TOWER.episodes);
  return {
    ...ofLaws(run, least(await scored(run.theory, { blocks }))),
    concept: await clearness(run, { blocks }),
    solved: solved / TOWER.episodes,
  };
}

function xpero(disguise: Disguise): Trials {
  return each(WORLDS, async (name, seed) => {
    const run = await runIn(name, disguise, { seed });
    const { agreement, solved } = await findingOf(run, name, disguise);
    return { steps: run.summary.steps, concept: agreement, ...(solved !== undefined && { solved }) };
  });
}

function values(): Trials {
  const papers = each(['mobility', 'stability'], async (name, seed) => {
    const run = await discover(name, { seed, episodes: EPISODES });
    return { steps: run.summary.steps, optimal: await optimalShare(run, name as 'mobility' | 'stability') };
  });
  const others = each(Object.keys(PARTIAL_WORLDS), async (name, seed) => {
    const create = PARTIAL_WORLDS[name as keyof typeof PARTIAL_WORLDS];
    const run = await learn(create(), MOST_STEPS.values, { seed });
    const { meanReward } = await act(run, create(), { episodes: PLAYED });
    return { steps: run.summary.steps, play: meanReward / (await expertsPlay(create())).reward };
  });
  return { ...papers, ...others };
}

function adc(open: Subject['open']): Trial {
  return (seed) =>
    using(open, async (world) => {
      const run = await discover(world, { method: 'adc', seed });
      return { steps: run.summary.steps, solved: (await act(run, world, { episodes: PLAYED })).solved / PLAYED };
    });
}

function logs(): Trials {
  const trials = LOGS.filter(({ size }) => size !== 12).map((log) => {
    const trial: Trial = async (seed) => {
      const { theory } = await learnFromLog(log, LOG_STEPS, seed);
      return { laws: least(await judge(theory, symbolicWorld(log.world, log.size), designOf(log.world))) };
    };
    return [`${log.world}.${log.form}`, trial] as const;
  });
  return Object.fromEntries(trials);
}

function gymnasium(gym: Gym): Trials {
  return {
    ...each(['Taxi-v3', 'CliffWalking-v1'], async (id, seed) => {
      const { run, optimal } = await gym.optimality(id, seed);
      return { steps: run.summary.steps, optimal };
    }),
    // Its steps vary fourfold from seed to seed, so they are no figure for a few seeds.
    async 'FrozenLake-v1'(seed) {
      const { success, optimum } = await gym.success('FrozenLake-v1', seed, LAKE_EPISODES);
      return { play: success / optimum };
    },
  };
}

function outside(folder: string): Trials {
  const trials = outsideSubjects(folder)
    .filter(({ name }) => !LEFT_OUT.test(name))
    .map((subject) => {
      const trial: Trial = async (seed) => {
        if (subject.name === 'outside/blocks') return towers(seed, subject.exact);
        const library = await libraryOf();
        const verdict = await verdictOf(subject, seed, { library, steps: MOST_STEPS.outside, timeout: Infinity });
        const laws = Math.min(scoreOf(verdict), subject.ceiling ?? 1);
        return { steps: verdict.steps!, laws, ...ofVerdict(verdict.stopped, verdict.right) };
      };
      return [subject.name.replace(/^(outside|mixed)\//, '').replace('/', '-'), trial] as const;
    });
  return Object.fromEntries(trials);
}

/** A suite whose place is not given has no trials. */
export function suitesAt({ python, pddl, outside: folder }: Places): Readonly<Record<string, Trials | undefined>> {
  const foldersIn = (path: string): string[] =>
    readdirSync(path, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));
  const designs = DESIGNS.map(({ name }) => name).filter((name) => name !== 'blocks');
  return {
    towers: { blocks: (seed) => towers(seed) },
    insight: {
      ...each(designs, (name, seed) => ofDesign(name, plain(designOf(name), seed))),
      'manor-from-house': (seed) => ofDesign('manor', transferred(seed)),
    },
    misperception: {
      dropped: (seed) => ofDesign('blocks', noisy(designOf('blocks'), 'dropped', seed)),
      replaced: (seed) => ofDesign('blocks', noisy(designOf('blocks'), 'replaced', seed)),
    },
    values: values(),
    xpero: xpero(PLAIN),
    disguised: xpero(DISGUISED),
    numbers: each(Object.keys(EXACT_WORLDS), async (name, seed) => {
      const { run, share } = await exactness(name, seed);
      return ofLaws(run, share);
    }),
    adc: {
      mobility: adc(() => builtInWorld('mobility')),
      stability: adc(() => builtInWorld('stability')),
      belt: adc(OTHER_WORLDS.belt),
      wires: adc(OTHER_WORLDS.wires),
    },
    logs: logs(),
    gym: python ? gymnasium(new Gym(python)) : undefined,
    pddl: pddl
      ? each(foldersIn(pddl), async (name, seed) => {
          const { run, laws, solved } = await pddlTrial(join(pddl, name), seed);
          return { ...ofLaws(run, laws), solved };
        })
      : undefined,
    outside: folder ? outside(folder) : undefined,
  };
}
