import fc from 'fast-check';
import { expect, it } from 'vitest';
import { freshNames, worldOf, type Board, type Design, type Statement } from '../../../bench/insight/worlds/design.js';
import { symbolicWorld } from '../../../bench/insight/worlds/index.js';
import { printTerm } from '../../../src/logic/syntax/printer.js';
import { readClauses } from '../../../src/logic/syntax/reader.js';
import { literal, variable } from '../../../src/logic/term.js';
import { Simulator } from '../../../src/planning/simulator.js';
import { nested } from '../../../src/theory/laws/nesting.js';
import { tightened } from '../../../src/theory/laws/statement.js';
import { walk } from '../insights/walk.js';

/** Learns from random steps, and counts the steps of another walk that the laws get wrong. */
async function learned(design: Design, steps: number, size = design.size) {
  const taught = await walk(worldOf(design), steps);
  const laws = taught.survey().inquiries.flatMap((inquiry) => inquiry.laws);
  const errorsIn = ({ evidence, language }: typeof taught) => {
    const simulator = new Simulator({ laws, payoffs: [], definitions: [] }, language);
    return evidence.filter(({ before, action, after }) => simulator.next(before, action).hash !== after.hash).length;
  };
  return { laws, taught: errorsIn(taught), fresh: errorsIn(await walk(worldOf(design, size), 200, 2)) };
}

const FACTS: Statement[] = [
  ['p', 'x'],
  ['p', 'y'],
  ['q', 'x'],
  ['q', 'y'],
  ['r', 'x', 'y'],
  ['r', 'y', 'x'],
];
const signed = fc.record({ fact: fc.constantFrom(...FACTS), positive: fc.boolean() });
const effects = fc.array(
  fc.record({
    conditions: fc.array(signed, { maxLength: 2 }),
    changes: fc.array(signed, { minLength: 1, maxLength: 2 }),
  }),
  { minLength: 1, maxLength: 2 },
);

it('accounts exactly for the steps of any operator with conditional effects', async () => {
  const property = fc.asyncProperty(effects, async (rules) => {
    const design: Design = {
      name: 'operator',
      size: 4,
      patience: 1,
      predicates: { thing: ['thing'], p: ['thing'], q: ['thing'], r: ['thing', 'thing'] },
      actions: { act: ['thing', 'thing'] },
      start(board, random, size) {
        const names = freshNames(random, 't', size);
        for (const x of names) {
          board.add('thing', x);
          for (const name of ['p', 'q']) if (random.chance(0.5)) board.add(name, x);
          for (const y of names) if (random.chance(0.4)) board.add('r', x, y);
        }
        const act = (x: string, y: string) => {
          const ground = ([name, ...args]: Statement): Statement => [name, ...args.map((arg) => (arg === 'x' ? x : y))];
          const changes = rules
            .filter(({ conditions }) =>
              conditions.every(({ fact, positive }) => board.has(...ground(fact)) === positive),
            )
            .flatMap((rule) => rule.changes);
          for (const { fact, positive } of changes) if (!positive) board.remove(...ground(fact));
          for (const { fact, positive } of changes) if (positive) board.add(...ground(fact));
        };
        return { rules: { act } };
      },
    };
    const { taught, fresh } = await learned(design, 120);
    expect(taught).toBe(0);
    expect(fresh).toBeLessThanOrEqual(12);
  });
  await fc.assert(property, { seed: 5, numRuns: 12 });
});

function ring(board: Board, names: readonly string[]): void {
  names.forEach((name, i) => board.add('next', name, names[(i + 1) % names.length]));
}

it('keeps apart things that go on at once, each for every object that it affects', async () => {
  const belt: Design = {
    name: 'belt',
    size: 4,
    patience: 3,
    predicates: { next: ['slot', 'slot'], at: ['part', 'slot'], day: [], marked: ['part'] },
    actions: { mark: ['part'] },
    start(board, random, size) {
      const slots = freshNames(random, 's', size + 2);
      const parts = freshNames(random, 'p', size - 1);
      ring(board, slots);
      random.shuffled(slots).forEach((slot, i) => i < parts.length && board.add('at', parts[i], slot));
      const mark = (part: string) => {
        if (board.has('day')) board.add('marked', part);
        board.toggle('day');
        for (const each of parts) {
          const slot = board.one('at', each, '?')!;
          board.remove('at', each, slot);
          board.add('at', each, board.one('next', slot, '?')!);
        }
      };
      return { rules: { mark } };
    },
  };
  expect((await learned(belt, 60, 12)).fresh).toBe(0);
});

it('names a thing by what is not true of it', async () => {
  const rooms: Design = {
    name: 'rooms',
    size: 4,
    patience: 3,
    predicates: { at: ['room'], joins: ['door', 'room'] },
    actions: { pass: ['door'] },
    start(board, random, size) {
      const names = freshNames(random, 'r', size);
      freshNames(random, 'd', size).forEach((door, i) =>
        [i, (i + 1) % size].forEach((k) => board.add('joins', door, names[k])),
      );
      board.add('at', names[0]);
      const pass = (door: string) => {
        const [here, ends] = [board.one('at', '?')!, board.all('joins', door, '?')];
        if (ends.includes(here) && board.remove('at', here))
          board.add(
            'at',
            ends.find((end) => end !== here)!,
          );
      };
      return { rules: { pass } };
    },
  };
  const { laws, fresh } = await learned(rooms, 60, 12);
  expect([laws.length, fresh]).toEqual([1, 0]);
});

it('gives outcomes that exclude each other one choice, with their rates', async () => {
  const slippery: Design = {
    name: 'slippery',
    size: 5,
    patience: 20,
    predicates: { at: ['cell'], next: ['cell', 'cell'] },
    actions: { step: [] },
    start(board, random, size) {
      const cells = freshNames(random, 'c', size);
      ring(board, cells);
      board.add('at', cells[0]);
      const step = () => {
        const here = board.one('at', '?')!;
        board.remove('at', here);
        board.add('at', random.chance(0.75) ? board.one('next', here, '?')! : board.one('next', '?', here)!);
      };
      return { rules: { step } };
    },
  };
  const chances = (await learned(slippery, 300)).laws
    .map(({ chance }) => chance!)
    .sort((a, b) => a.probability - b.probability);
  expect(chances.map(({ choice }) => choice)).toEqual([0, 0]);
  expect(chances[0].probability).toBeCloseTo(0.25, 1);
  expect(chances[1].probability).toBeCloseTo(0.75, 1);
});

/** A box that is sealed opens only if it is also cut. */
function boxes(): Design {
  return {
    name: 'boxes',
    size: 5,
    patience: 1,
    predicates: Object.fromEntries(
      ['box', 'near', 'lit', 'sealed', 'cut', 'rigged', 'open'].map((name) => [name, ['box']]),
    ),
    actions: { pry: ['box'] },
    start(board, random, size) {
      for (const box of freshNames(random, 'b', size)) {
        board.add('box', box);
        for (const mark of ['near', 'lit', 'sealed', 'cut', 'rigged']) if (random.chance(0.6)) board.add(mark, box);
      }
      const pry = (box: string) => {
        if (!board.has('sealed', box) || board.has('cut', box)) board.add('open', box);
      };
      return { rules: { pry } };
    },
  };
}

it('says in one law that a thing with one mark needs another', async () => {
  const { laws, fresh } = await learned(boxes(), 100);
  expect([laws.length, laws[0].body.length, fresh]).toEqual([1, 1, 0]);
});

it("gives a rarer effect the conditions of its action's main one, unless it was seen without them", async () => {
  const [inquiry] = (await walk(worldOf(boxes()), 60)).survey().inquiries;
  const laws = readClauses('open(A) :- near(A), lit(A), cut(A). sealed(A) :- near(A), lit(A), rigged(A).', 'laws').map(
    ({ head, body }) => ({ action: literal('pry', [variable('A')]), body, adds: [], deletes: [head] }),
  );
  const rarer = (evidence) => nested(laws, { ...inquiry, evidence })[1].body.map(printTerm);
  expect(rarer([])).toEqual(['near(A)', 'lit(A)', 'rigged(A)', 'cut(A)']);
  expect(rarer(inquiry.evidence)).toEqual(['near(A)', 'lit(A)', 'rigged(A)']);
});

it('takes no rare success for chance where a condition explains it', async () => {
  const { inquiries } = (await walk(symbolicWorld('house'), 600)).survey();
  expect(inquiries.flatMap(({ laws }) => laws).filter(({ chance }) => chance)).toEqual([]);
  expect(inquiries.map(({ errorBits }) => errorBits)).toEqual(inquiries.map(() => 0));
});

it.each([
  ['on(Any, B), free(A)', 'on(A,B) free(A)'],
  ['on(Top, B), red(Top)', 'on(Top,B) red(Top)'],
])('a law that deletes on(A, B) if %s asks for %s', (goals, expected) => {
  const [
    {
      body: [action, fact, ...body],
    },
  ] = readClauses(`law :- lift(A), on(A, B), ${goals}.`, 'law');
  const law = tightened({ action, body, adds: [], deletes: [fact] });
  expect(law.body.map((goal) => printTerm(goal).replaceAll(' ', '')).join(' ')).toBe(expected);
});
