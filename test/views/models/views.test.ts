import { expect, test } from 'vitest';
import { fit } from '../../../src/views/models/fitted.js';
import { consult, term } from '../../consult.js';
import { pets, prices, rowsOf, saddle } from '../../numeric/tables.js';

const tiny = rowsOf(30, 1, (random) => {
  const [x, y] = [random.int(9) + 1, random.between(1e-9, 5e-9)];
  return { x, X: y, out: (3e-7 * y) / x ** 2 };
});
const TABLES = { pets: pets(200, 1), prices: prices(200, 1), saddle: saddle(300, 1), tiny };

test('clauses load without a warning, and give what predict does', async () => {
  const cases = [
    ['pets', 'tree'],
    ['pets', 'rules'],
    ['prices', 'tree'],
    ['prices', 'm5'],
    ['prices', 'q2'],
    ['saddle', 'pade'],
    ['tiny', 'equation'],
  ] as const;
  const fits = cases.map(([table, model]) => fit(TABLES[table], { model, validate: false }));
  const { messages, answers } = await consult(
    fits.map(({ clauses }, i) => clauses.replaceAll(/^predict/gm, `p${i}`)).join('\n'),
  );
  expect(messages).toEqual([]);
  for (const [i, [table]] of cases.entries()) {
    const rows = TABLES[table].slice(0, 25);
    for (const [row, expected] of fits[i].predict(rows).rows.entries()) {
      const inputs = term(['f', ...Object.values(rows[row]).slice(0, -1)]).replace(/(?<![.\d])(\d)e/g, '$1.0e');
      const found = answers(`${inputs} =.. [_ | Inputs], p${i}(_, Inputs, X)`);
      expect(found).toHaveLength(1);
      if (typeof expected[0] === 'number') expect(Number(found[0]) / expected[0]).toBeCloseTo(1, 10);
      else expect(found[0].replaceAll(/['[\]]/g, '')).toBe(expected.join());
    }
  }
});

test("users' text stays text, in Prolog and in pictures", async () => {
  const labels = ["'). :- halt. %", '<script>&\u0001', 'mod', '-'];
  const rows = rowsOf(80, 1, (_, i) => ({ '<b>\n:- halt.': labels[i % 4], '</svg>': labels[(i + 1) % 4] }));
  const fitted = fit(rows, { model: 'tree' });
  const { messages, answers } = await consult(fitted.clauses);
  expect(messages).toEqual([]);
  expect(answers(`${term(['f', labels[0]])} = f(In), predict(_, [In], Out), atom_length(Out, X)`)).toEqual(['10']);
  expect(answers('predict(_, [mod], X)')).toEqual(['-']);
  for (const svg of Object.values(fitted.pictures())) {
    const tags = new Set([...svg.matchAll(/<\/?(\w+)/g)].map(([, tag]) => tag));
    expect([...tags].filter((tag) => !['svg', 'rect', 'text', 'path', 'g', 'circle'].includes(tag))).toEqual([]);
    expect(svg.match(/<\/svg>/g)).toHaveLength(1);
    expect(svg).not.toContain('\u0001');
  }
});
