import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grid, repeated } from '../../bench/mine/graphs.js';
import { readPatterns, readSubdue, writeSubdue } from '../../src/graphs/formats/subdue.js';
import { scratch, wundt } from '../command.js';
import { graph, isomorphic } from '../graphs/oracles.js';
import { onCue } from './on-cue.js';

const house = graph('object object triangle square', '0>1:on 0>2:shape 1>3:shape');
const houses = writeSubdue(repeated(house, 4));

test("runs a Subdue command line, and writes Subdue's files", () => {
  const folder = scratch({ 'houses.g': houses });
  const { status, stdout } = wundt(
    'mine -beam 2 -eval 2 -prune -nsubs 1 -out best.g -compress --svg pictures houses.g'.split(' '),
    folder,
  );
  expect(status).toBe(0);
  expect(stdout).toContain(`Pattern 1: value ${(28 / 11).toFixed(5)}, 4 instances`);
  expect(isomorphic(readPatterns(readFileSync(join(folder, 'best.g'), 'utf8'))[0], house)).toBe(true);
  expect(readSubdue(readFileSync(join(folder, 'houses.g.cmp'), 'utf8')).vertices).toEqual(Array(4).fill('SUB_1'));
  expect(readdirSync(join(folder, 'pictures'))).toEqual(['sub_1.svg']);
});

test.each([
  ['pairs.txt', { 'pairs.txt': 't # 0\nv 5 a\nv 6 b\ne 5 6 x\nt # 1\nv 5 a\nv 7 b\ne 5 7 x' }, [5, 6, 5, 7]],
  ['pairs.csv', { 'pairs.csv': '\uFEFFfrom,to,from label,to label\np,q,a,b\nr,s,a,b' }, ['p', 'q', 'r', 's']],
  ['pairs.pl', { 'pairs.pl': 'x(p, q). x(r, s). a(p). a(r).' }, ['p', 'q', 'r', 's']],
  ['D', { 'D/D_A.txt': '1,2\n3,4', 'D/D_graph_indicator.txt': '1\n1\n2\n2' }, [1, 2, 3, 4]],
])("--json on %s gives positions in the file, and the user's ids", (name, files, ids) => {
  const [best] = JSON.parse(wundt(['mine', name, '--json', '--eval', 'size'], scratch(files)).stdout).patterns;
  expect(best.instances).toEqual([
    [0, 1],
    [2, 3],
  ]);
  expect(best.ids.flat()).toEqual(ids);
});

test.each([
  ['-recursion houses.g', 2, "Subdue's option -recursion is not supported"],
  ['-out houses.g houses.g', 2, 'would overwrite this input'],
  ['-out . houses.g', 2, 'is a folder'],
  ['-svg houses.g houses.g', 2, 'takes a folder'],
  ['broken.g', 2, 'broken.g:2: the edge names vertex 2'],
  ['absent.g', 2, 'absent.g: no such file'],
  ['once.g', 1, 'No pattern found'],
])('mine %s ends with status %i', (line, status, message) => {
  const folder = scratch({ 'houses.g': houses, 'broken.g': 'v 1 a\ne 1 2 x', 'once.g': 'v 1 a\nv 2 b\ne 1 2 x' });
  expect(wundt(['mine', ...line.split(' ')], folder)).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
});

test.each([
  ['timeout', 0, 'Stopped at the timeout'],
  ['interrupt', 130, 'Interrupted'],
])('after its %s, gives the best so far', (effect, status, message) => {
  const endless = ['mine', 'grid.g', '--json', '--limit', '100000000', '--timeout', '1000'];
  const result = onCue(effect, 'best: ', endless, scratch({ 'grid.g': writeSubdue(grid(20)) }));
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(message) });
  const { stopped, patterns } = JSON.parse(result.stdout);
  expect([stopped, patterns.length > 0]).toEqual([true, true]);
});
