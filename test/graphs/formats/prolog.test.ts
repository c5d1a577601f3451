import SWIPL from 'swipl-wasm';
import { expect, test } from 'vitest';
import { clauseOverFacts, clauseOverGraph } from '../../../src/graphs/formats/clauses.js';
import { readFacts } from '../../../src/graphs/formats/prolog.js';
import { mine } from '../../../src/graphs/mine.js';
import { printClause } from '../../../src/logic/syntax/printer.js';
import { graph } from '../oracles.js';

async function answers(program: string, goal: string): Promise<unknown> {
  const warnings: string[] = [];
  const swipl = await SWIPL({ arguments: ['-q'], printErr: (line: string) => warnings.push(line) });
  swipl.FS.writeFile('/program.pl', program);
  const result = swipl.prolog.query(`consult('/program.pl'), aggregate_all(count, ${goal}, N)`).once() as { N: number };
  expect(warnings).toEqual([]);
  return result.N;
}

test("a pattern's clause holds in SWI-Prolog for each instance, and for nothing else", async () => {
  const towers = [1, 2, 3].map(
    (n) => `box(a${n}). box(b${n}). red(a${n}). on(a${n}, b${n}). shape(a${n}, 'Cube'). holds(h${n}, a${n}, b${n}).`,
  );
  const facts = `:- discontiguous box/1, red/1, on/2, shape/2, holds/3.\n${towers.join('\n')}\nbox(c). box(d). red(c). on(c, d). shape(c, ball). holds(h, c, d).`;
  const { patterns } = mine(readFacts(facts, { attributes: ['shape'] }), { distinct: false, nsubs: 20 });
  const whole = patterns.find(({ edges }) => edges.length === 6);
  expect(whole?.instances).toHaveLength(3);
  expect(await answers(`${facts}\n${printClause(clauseOverFacts('tower', whole!))}`, 'tower(_, _, _)')).toBe(3);
});

test('labels of other formats stay data, and an undirected edge holds both ways', async () => {
  const clause = printClause(clauseOverGraph('pair', graph("halt it's", '0-1:X')));
  const facts = "vertex(1, halt). vertex(2, 'it\\'s'). edge(2, 1, 'X').";
  expect(await answers(`${facts}\n${clause}`, 'pair(1, 2)')).toBe(1);
});
