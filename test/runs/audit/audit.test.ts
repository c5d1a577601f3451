// Theories written by hand, audited on records whose truth is known.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Knowledge } from '../../../src/agent/insight/knowledge.js';
import { Perception } from '../../../src/agent/perception.js';
import { priorKnowledgeOf } from '../../../src/agent/prior-knowledge.js';
import type { Description, Fact } from '../../../src/agent/world.js';
import { Random } from '../../../src/logic/random.js';
import { audited } from '../../../src/runs/audit/audit.js';
import { RecordSample } from '../../../src/runs/audit/record.js';
import { insight } from '../../../src/runs/methods/insight.js';
import { newPlan } from '../../../src/runs/plan.js';
import type { Theory } from '../../../src/theory/theory.js';
import { concept, law, theoryOf } from '../../views/insight/notation.js';

const TAPS: Description = {
  protocol: 1,
  name: 'taps',
  predicates: { tap: ['tap'], oiled: ['tap'], running: ['tap'], level: ['number'] },
  actions: { open: ['tap'], shut: ['tap'] },
};
const [OPENS, SHUTS] = [law('open(T): oiled(T)', 'running(T)'), law('shut(T): true', '', 'running(T)')];
const BY_CHANCE = { ...OPENS, chance: { probability: 0.5, choice: 0 } };

interface Tap {
  oiled: boolean;
  running: boolean;
  tries: number;
  luck: boolean;
}
interface Rules {
  opens?: (tap: Tap, random: Random, step: number) => boolean;
  seen?: (facts: Fact[], random: Random) => Fact[];
  reward?: (random: Random) => number;
  tried?: (tap: Tap) => boolean;
}

/** Random play. The counts are of the steps that open an oiled tap which is not running. */
function recordOf(rules: Rules, episodes = 30, seed = 1) {
  const { opens = (tap) => tap.oiled, seen = (facts) => facts, reward, tried = () => true } = rules;
  const [record, random, counts] = [new RecordSample(), new Random(seed), { right: 0, wrong: 0 }];
  for (let episode = 0; episode < episodes; episode++) {
    const taps = [0, 1, 2].map((i) => ({
      oiled: i === 0 || random.chance(0.6),
      running: false,
      tries: 0,
      luck: random.chance(0.5),
    }));
    const factsOf = (tap: Tap, i: number) =>
      [...(tap.oiled ? ['oiled'] : []), ...(tap.running ? ['running'] : []), 'tap'].map((name): Fact => [
        name,
        `t${i}`,
      ]);
    const look = () => seen(taps.flatMap(factsOf), random);
    record.add({ facts: look() });
    for (let step = 0; step < 20; step++) {
      const [name, tap] = [random.pick(['open', 'open', 'shut']), random.pick(taps.filter(tried))];
      const isTrial = name === 'open' && !tap.running;
      if (isTrial) tap.tries++;
      tap.running = name === 'open' && (tap.running || opens(tap, random, record.steps));
      if (isTrial && tap.oiled) counts[tap.running ? 'right' : 'wrong']++;
      record.add({ facts: look(), reward: reward?.(random) }, [name, `t${taps.indexOf(tap)}`]);
    }
  }
  return { record, counts };
}

async function auditOf(theory: Partial<Theory>, record: RecordSample, rest: Partial<Knowledge> = {}) {
  const perception = new Perception(await priorKnowledgeOf(TAPS));
  const knowledge = audited({ theory: theoryOf(theory), predicates: [], ...rest }, perception, record);
  const { statements } = await insight.recall({ plan: newPlan(TAPS, {}) as never, knowledge }, perception, {});
  const textsOf = (stalls: boolean) =>
    knowledge.audit!.open.flatMap((each) => (each.stalls === stalls ? each.text : [])).join('\n');
  return { ...knowledge.theory, audit: knowledge.audit!, statements, stalls: textsOf(true), notes: textsOf(false) };
}

test('a property is not always true where the world lists a thing that no fact mentions', async () => {
  const record = new RecordSample();
  const look = (...oiled: string[]) => ({
    facts: oiled.map((tap): Fact => ['oiled', tap]),
    objects: { tap: ['a', 'b'] },
  });
  record.add(look('a'));
  record.add(look('a'), ['shut', 'a']);
  expect((await auditOf({}, record)).notes).toMatch(/^(?![^]*Always true)[^]*Never seen/);
});

test("a law's counts and rate are those of the record", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom(0.2, 0.5, 0.9), async (seed, rate) => {
      const { record, counts } = recordOf({ opens: (tap, random) => tap.oiled && random.chance(rate) }, 30, seed);
      const { laws, stalls } = await auditOf({ laws: [BY_CHANCE, SHUTS] }, record);
      expect(laws[0]).toMatchObject({
        ...counts,
        chance: { probability: counts.right / (counts.right + counts.wrong) },
      });
      expect(stalls).toBe('');
    }),
    { seed: 4, numRuns: 8 },
  );
});

test('one miss refutes a theory of a world without noise, and its law no longer reads as certain', async () => {
  let misses = 1;
  const { record } = recordOf({ opens: (tap, _, step) => tap.oiled && !(step > 300 && misses-- > 0) });
  const { stalls, statements, audit } = await auditOf({ laws: [OPENS, SHUTS] }, record);
  expect(audit).toMatchObject({ steps: 600, right: 599 });
  expect(stalls).toMatch(/^running goes otherwise than predicted in 1 of 600 steps\. At step 3\d\d, after open/);
  expect(statements.map(({ sentence }) => /right 99/.test(sentence))).toEqual([true, false]);
});

test('an action that works and has no law is named', async () => {
  const { stalls, notes } = await auditOf({ laws: [OPENS] }, recordOf({}).record);
  expect(stalls).toContain('ceased to hold');
  expect(notes).toContain('There is no law for shut');
});

test.each<[string, Rules['opens'], Theory['laws'][number]]>([
  ['always went the same way', (tap) => tap.oiled, BY_CHANCE],
  ['whether oiled(A) holds', (tap, random) => tap.oiled && random.chance(0.8), { ...BY_CHANCE, body: [] }],
  ['how often it was tried', (tap) => tap.oiled && tap.tries % 3 === 0, BY_CHANCE],
  ['how it went the last time', (tap) => tap.oiled && tap.luck, BY_CHANCE],
  ['its rate changes near step 30', (tap, _, step) => tap.oiled && step < 300, BY_CHANCE],
])('chance is no explanation: %s', async (objection, opens, stated) => {
  expect((await auditOf({ laws: [stated, SHUTS] }, recordOf({ opens }).record)).stalls).toContain(objection);
});

describe('a concept from history', () => {
  const works = { ...concept('works(T) :- seen(_, running(T)).', 'tap'), origin: 'history' as const };
  const theory = { concepts: [works], laws: [law('open(T): works(T)', 'running(T)'), SHUTS] };

  test('is not known before the step that shows it', async () => {
    const { audit, stalls, notes } = await auditOf(theory, recordOf({ opens: (tap) => tap.luck }).record);
    expect([stalls, audit.right < audit.steps]).toEqual(['', true]);
    expect(notes).toContain(`${audit.steps - audit.right} such steps could not be predicted`);
  });

  test('excuses nothing if the object had been tried in vain', async () => {
    const { stalls } = await auditOf(theory, recordOf({ opens: (tap) => tap.tries > 1 }).record);
    expect(stalls).toContain('came unforeseen');
  });
});

describe('misperception', () => {
  const dropping = (facts: Fact[], random: Random) => facts.filter(() => !random.chance(0.03));
  const claim = { misperceives: true };

  test('excuses slips where the laws are right', async () => {
    const { stalls, notes, audit } = await auditOf(
      { laws: [OPENS, SHUTS] },
      recordOf({ seen: dropping }).record,
      claim,
    );
    expect([stalls, audit.right < 0.8 * audit.steps]).toEqual(['', true]);
    expect(notes).toContain('put down to misperception');
  });

  test.each([{}, { seen: dropping }])('does not excuse a missing law', async (rules) => {
    expect((await auditOf({ laws: [OPENS] }, recordOf(rules).record, claim)).stalls).toContain(
      'running goes otherwise',
    );
  });
});

describe('a reading', () => {
  const seen = (facts: Fact[], random: Random): Fact[] => [...facts, ['level', 5 + random.noise(0.01)]];
  const levelIn = ({ audit }: Awaited<ReturnType<typeof auditOf>>) =>
    audit.columns.find(({ name }) => name === 'level');

  test('is right within its noise', async () => {
    const result = await auditOf({ laws: [OPENS, SHUTS] }, recordOf({ seen }).record);
    expect(levelIn(result)).toEqual({ name: 'level', right: 600, unchanged: 600, noise: expect.closeTo(0.08, 1) });
    expect(result.stalls).toBe('');
  });

  test('excuses no misses of plain facts, however rare', async () => {
    let misses = 3;
    const { record } = recordOf({ seen, opens: (tap, _, step) => tap.oiled && !(step > 300 && misses-- > 0) });
    expect((await auditOf({ laws: [OPENS, SHUTS] }, record)).stalls).toContain('in 3 of 600 steps');
  });

  test('that is left unknown is not right', async () => {
    const forgets = ['open', 'shut'].map((name) => law(`${name}(T): level(L)`, '', 'level(L)'));
    const result = await auditOf({ laws: [OPENS, SHUTS, ...forgets] }, recordOf({ seen }).record);
    expect(levelIn(result)).toMatchObject({ right: 0, unchanged: 600 });
    expect(result.stalls).toContain('the theory gave no value');
  });
});

test('two effects of one draw are not independent chances', async () => {
  const seen = (facts: Fact[]) =>
    facts.filter(([name, tap]) => name !== 'oiled' || !facts.some((each) => each[0] === 'running' && each[1] === tap));
  const { record } = recordOf({ seen, opens: (tap, random) => tap.oiled && random.chance(0.5) });
  const dries = { ...law('open(T): oiled(T)', '', 'oiled(T)'), chance: { probability: 0.5, choice: 1 } };
  expect((await auditOf({ laws: [BY_CHANCE, dries] }, record)).stalls).toContain(
    'whether chance changes oiled in the same step',
  );
});

test('the mean of rewards that vary is not called right', async () => {
  const payoffs = [{ body: [], reward: -0.5, ends: false, right: 600, wrong: 0 }];
  const { record } = recordOf({ reward: (random) => -random.between(0.501, 9) });
  const result = await auditOf({ laws: [OPENS, SHUTS], payoffs, goalReward: 10 }, record);
  expect([result.payoffs[0].right, result.goalPayoff]).toEqual([0, undefined]);
  expect(result.stalls).toContain('600 of 600 steps went otherwise');
});

test('a condition that always held is open, whether or not the law asks for it', async () => {
  const { record } = recordOf({ tried: (tap) => tap.oiled });
  for (const opens of [OPENS, { ...OPENS, body: [] }])
    expect((await auditOf({ laws: [opens, SHUTS] }, record)).notes).toContain('open(A) without oiled(A)');
  expect((await auditOf({ laws: [OPENS, SHUTS] }, recordOf({}).record)).notes).not.toContain('oiled');
});

test('of a long record it takes a bounded sample from all over', () => {
  const record = new RecordSample();
  record.add({ facts: [] });
  for (let step = 0; step < 200_000; step++) record.add({ facts: [['level', step]] }, ['open', 't0']);
  const kept = record
    .stretches()
    .flatMap(({ steps, earlier }) => steps.map((step, i) => [step.observation.facts[0][1], earlier + i]));
  expect(kept.every(([sent, place]) => sent === place)).toBe(true);
  expect(kept.length).toBeLessThan(15_000);
  expect(kept.filter(([place]) => Number(place) < 100_000).length / kept.length).toBeCloseTo(0.5, 0.5);
});

test('a long law that restates a step or two stalls a run, though the record is predicted', async () => {
  const patch = law(
    'open(T): tap(A), running(A), oiled(A), tap(B), running(B), oiled(B), A \\== B, \\+ oiled(T)',
    'running(T)',
  );
  const record = new RecordSample();
  const facts = (...running: string[]): Fact[] => [
    ...['a', 'b', 'c'].map((tap): Fact => ['tap', tap]),
    ...['a', 'b'].map((tap): Fact => ['oiled', tap]),
    ...running.map((tap): Fact => ['running', tap]),
  ];
  record.add({ facts: facts() });
  ['a', 'b', 'c'].forEach((tap, i, all) => record.add({ facts: facts(...all.slice(0, i + 1)) }, ['open', tap]));
  const { stalls, audit } = await auditOf({ laws: [OPENS, patch] }, record);
  expect(audit.right).toBe(3);
  expect(stalls).toMatch(/^open has several laws for running, and one of them fits only 1 step/);
});

describe('a reward by chance', () => {
  const ways = [0, -1].map((reward) => ({ probability: 0.5, reward, ends: false }));
  const theory = { laws: [OPENS, SHUTS], payoffs: [{ body: [], reward: -0.5, ends: false, ways, right: 0, wrong: 0 }] };

  test('is counted by the way that it states first', async () => {
    let paid = 0;
    const { record } = recordOf({ reward: () => (paid++ % 4 === 0 ? 0 : -1) });
    const [payoff] = (await auditOf(theory, record)).payoffs;
    expect([payoff.ways![0], payoff.right]).toEqual([{ probability: 0.75, reward: -1, ends: false }, 450]);
  });

  test('states only its mean if most steps went none of its ways', async () => {
    let paid = 0;
    const { record } = recordOf({ reward: () => [0, -0.5, -1.5, -2][paid++ % 4] });
    const { payoffs, statements, stalls } = await auditOf(theory, record);
    expect([payoffs[0].ways, payoffs[0].reward]).toEqual([undefined, -1]);
    expect(statements!.at(-1)!.sentence).toContain('right 0% of the time');
    expect(stalls).toContain('450 of 600 steps went otherwise');
  });
});

test('few misses of a noisy reading pass for flukes, unless they gather at one action', async () => {
  const stallsWith = async (isJolted: (step: number, action: string) => boolean) => {
    const [record, random] = [new RecordSample(), new Random(1)];
    let level = 5;
    const look = (): Fact[] => [
      ['tap', 't0'],
      ['level', level + random.noise(0.01)],
    ];
    record.add({ facts: look() });
    for (let step = 1; step <= 1000; step++) {
      const action = step % 50 === 0 ? 'shut' : 'open';
      if (isJolted(step, action)) level += 1;
      record.add({ facts: look() }, [action, 't0']);
    }
    return (await auditOf({}, record)).stalls;
  };
  expect(await stallsWith((step, action) => step % 200 === 1 && action === 'open')).not.toMatch(/level goes otherwise/);
  expect(await stallsWith((step, action) => step % 200 === 0 && action === 'shut')).toMatch(/level goes otherwise/);
});
