import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCsv } from '../../../src/graphs/formats/csv.js';
import { readGspan } from '../../../src/graphs/formats/gspan.js';
import { readJson } from '../../../src/graphs/formats/json.js';
import { doubtfulLabels } from '../../../src/graphs/formats/labels.js';
import { readFacts } from '../../../src/graphs/formats/prolog.js';
import { readPatterns, readSubdue, writePatterns, writeSubdue } from '../../../src/graphs/formats/subdue.js';
import { readTu } from '../../../src/graphs/formats/tu.js';
import { relabel } from '../../../src/graphs/graph.js';
import { graph, graphs } from '../oracles.js';

const file = { file: 'f' };
const tu = (files: Record<string, string>, positive?: string) =>
  readTu((name) => files[name.slice(2, -4)], { prefix: 'D', positive });

describe('.g', () => {
  test('reads examples, comments, quotes, numbers and the three kinds of edge', () => {
    const text = 'v 1 "big % cat" % note\r\nv 2 1.0 e 1 2 x\nXN\nv 1 1\nV 2 b\nd 1 2 x\nu 2\n1 y';
    expect(readSubdue(text, { undirected: true })).toEqual({
      vertices: ['big % cat', '1.0', '1.0', 'b'],
      edges: graph('', '0-1:x 2>3:x 3-2:y').edges,
      ids: [1, 2, 1, 2],
      examples: { of: [0, 0, 1, 1], positive: [true, false] },
    });
  });

  test('reads back what it writes', () => {
    const property = fc.property(graphs(6, 8, true), fc.stringMatching(/^[ -!#-~é]{0,6}$/), (plain, text) => {
      const labelled = relabel(plain, (label) => text + label);
      expect(readSubdue(writeSubdue(labelled))).toMatchObject(labelled);
      expect(readPatterns(writePatterns([labelled, plain]))).toEqual([labelled, plain]);
    });
    fc.assert(property, { seed: 8 });
  });
});

test('gSpan: each graph has ids of its own', () => {
  expect(readGspan('t # 0\nv 0 C\nv 1 O\ne 0 1 2\n\nt # 1\nv 0 N\ne 0 0 1\nt # -1\n')).toEqual({
    ...graph('C O N', '0-1:2 2-2:1'),
    ids: [0, 1, 0],
    examples: { of: [0, 0, 1], positive: [true, true] },
  });
});

test('TU: an edge that is listed both ways is one undirected edge', () => {
  const files = {
    A: '1, 2\n2, 1\n3, 4\n',
    graph_indicator: '1\n1\n2\n2\n',
    node_labels: '0\n1\n0\n2',
    edge_labels: '5\n5\n6',
    graph_labels: '-1\n1\n',
  };
  expect(tu(files, '1')).toEqual({
    ...graph('0 1 0 2', '0-1:5 2>3:6'),
    ids: [1, 2, 3, 4],
    examples: { of: [0, 0, 1, 1], positive: [false, true] },
  });
});

describe('CSV', () => {
  test.each([
    'source,target,label\nann,bob,likes\nbob,7,likes\n',
    'Flights from Oslo to Rome\r\n\r\n"Relation";"From";"To"\r\nlikes; ann ;bob\r\n;;\r\n"likes";bob;7',
    '# a note\nann\tbob\tlikes\nbob\t7\tlikes',
    'ann  bob likes\nbob 7 likes\n',
    'Source,Target,Type,Label,Weight\nann,bob,Directed,likes,2\nbob,7,Directed,likes,3',
  ])('reads %j', (text) => {
    expect(readCsv(text)).toMatchObject({
      ...graph('vertex vertex vertex', '0>1:likes 1>2:likes'),
      ids: ['ann', 'bob', 7],
    });
  });

  test.each([
    ['from,to,verb,weight\na,b,x,1\nb,c,x,2\n', {}, /labelled by "verb". Not read: "weight"/],
    ['a x b\nb x c\n', {}, /read as source, label, target/],
    ['x\ta\tb\nx\tb\tc\n', {}, /read as label, source, target/],
    ['callee,how,caller\nb,x,a\nc,x,b\n', { source: 'caller', target: 'callee' }, /labelled by "how"/],
    ['from,to,verb,mood\na,b,x,y\nb,c,x,y\n', { edgeLabel: ['verb'] }, /^$/],
    ['from,to,label\na,b,x\n#b,a,x\nfrom,to,label\nb,c,x\n', {}, /line 3 as a comment/],
  ])('finds the label in %j, and says so', (text, options, note) => {
    const notes: string[] = [];
    expect(readCsv(text, { ...options, notes })).toMatchObject(graph('vertex vertex vertex', '0>1:x 1>2:x'));
    expect(notes.join()).toMatch(note);
  });

  test('an edge from "start" to "end" is no header', () => {
    expect(readCsv('start,mid\nmid,end\nstart,end\n').edges).toHaveLength(3);
  });

  test('reads vertex labels, directions, graphs and classes', () => {
    const text =
      'graph,class,src,dst,src_label,dst_label,directed\ng,sick,1,2,C,O,no\nh,well,1,2,C,,yes\ng,sick,2,1,O,C,';
    expect(readCsv(text, { positive: 'sick' })).toMatchObject({
      ...graph('C O C vertex', '0-1:edge 2>3:edge 1>0:edge'),
      examples: { of: [0, 0, 1, 1], positive: [true, false] },
    });
  });
});

describe('JSON', () => {
  test("reads Subdue's, where all attributes make the label", () => {
    const records = [
      { vertex: { id: '1', attributes: { label: 'a' }, timestamp: '1' } },
      { edge: { id: '1', source: '1', target: '2', directed: 'false', attributes: { label: 'x' } } },
      { vertex: { id: '2', attributes: { size: '2', colour: 'red' } } },
    ];
    expect(readJson(JSON.stringify(records))).toMatchObject({
      ...graph('a colour=red,size=2', '0-1:x'),
      ids: ['1', '2'],
    });
  });

  test('takes the attribute that is like a label, and asks which of several', () => {
    const nodes = ['cat', 'cat', 'dog', 'dog'].map((pet, id) => ({ id, pet, label: `n${id}`, coat: 'red' }));
    const text = JSON.stringify({ nodes, links: [] });
    expect(() => readJson(text)).toThrow('which of "pet", "coat" labels each vertex?');
    expect(readJson(text.replaceAll('"coat"', '"time"')).vertices).toEqual(['cat', 'cat', 'dog', 'dog']);
    expect(readJson(text, { vertexLabel: ['pet', 'coat'] }).vertices[0]).toBe('pet=cat,coat=red');
  });

  test('reads plain graphs', () => {
    fc.assert(
      fc.property(graphs(5, 6), (plain) => {
        expect(readJson(JSON.stringify(plain))).toMatchObject(plain);
      }),
      { seed: 9 },
    );
  });
});

test('Prolog: facts of every arity', () => {
  const text = ":- dynamic on/2.\nred(a). box(a). box('B'). on(a, 'B'). on(a, 'B'). size(a, 3). between(a, 'B', c).";
  expect(readFacts(text, { attributes: ['size'] })).toMatchObject({
    ...graph('box box #3 vertex between/3', '0>1:on 0>2:size 4>0:arg1 4>1:arg2 4>3:arg3 0>0:red/1'),
  });
});

test('Prolog: a name that looks like the label of a value or of a wide fact is a loop', () => {
  const { vertices, edges } = readFacts("'#a b'(x). 'p/9'(x).");
  expect([vertices, edges.map(({ label }) => label)]).toEqual([['vertex'], ['#a b/1', 'p/9/1']]);
});

test('labels that look alike are named', () => {
  const vertices = [...Array.from({ length: 9 }, () => 'red fox'), 'Red fox', 'red\u00a0fox', 'rde fox', 'red box 2'];
  expect(doubtfulLabels({ vertices, edges: [] })).toEqual([
    expect.stringMatching(/: "Red fox" and "red fox"; "red\\u00a0fox" and "red fox"; "rde fox" and "red fox"\.$/),
  ]);
});

describe('a malformed file', () => {
  test.each([
    [readSubdue, 'v 1 a\nv 1 b', 'f:2: vertex 1 is defined twice'],
    [readSubdue, 'v 1 a\nXP\nv 2 a\ne 1 2 x', 'f:4: the edge names vertex 1, which is not defined in this example'],
    [readSubdue, 'v 1 a\nv 2\nv 3 c', 'f:2: a field is missing'],
    [readSubdue, 'v 1 a\nv 2 b\ne 1\ne 1 2 x', 'f:3:'],
    [readSubdue, 'v 1 big cat', 'f:1: expected v, e, d, u, XP or XN, but found "cat" (a label with spaces'],
    [readSubdue, '\nv 1 "a\nv 2 b', 'f:2: a quotation mark is not closed'],
    [readSubdue, 'v 1 a\ne 1 1', 'f:2: the file ends where a label should be'],
    [readSubdue, '% nothing', 'f: there is no vertex'],
    [readPatterns, 'PS\nv 1 a\nv 2 b', 'f:1: pattern 1 is empty or not connected'],
    [readPatterns, `\nPS\nv 1 a\n${'e 1 1 x\n'.repeat(3001)}`, 'f:2: pattern 1 has more than 3000 edges'],
    [readGspan, 't # 0\nv 0 a\nq 1', 'f:3: expected t, v or e'],
    [readCsv, 'source,target\n\na,b\nc,', 'f:4: an edge needs a source and a target'],
    [readCsv, 'A title\r\r\nsource,target\nd,', 'f:4: an edge needs a source and a target'],
    [readCsv, 'source,target\na,b,c', 'f:2: the row has more than 2 cells'],
    [readCsv, 'source,target\r\n"é\r\né",b\r\n\r\n"c,d\r\ne,f\r\n', 'f:5: a quotation mark is not closed'],
    [readCsv, 'source,target\r\n"a\r\nb",c\r\nd,', 'f:4: an edge needs a source and a target'],
    [readCsv, '1 likes x\n2 likes y', 'f:1: cannot tell whether the second or the third column'],
    [readCsv, 'person,friend\nann,bob', 'f:1: cannot tell what the columns are'],
    [readCsv, 'source,target,source label\na,b,x\na,c,y', 'f:3: vertex "a" has two labels'],
    [readJson, '[\n{"vertex": {"id": 1}}\n{}]', 'f:3: not valid JSON: comma expected'],
    [readJson, '[{"vertex": {"id": 1}},\n{"edge": {"source": 1, "target": 2}}]', 'f:2: the edge names vertex 2'],
    [readJson, '['.repeat(100_000), 'not valid JSON'],
    [readFacts, 'on(a, b).\non(X, b).', 'f:2:1: only facts without variables'],
  ])('gives file, line and cause (%#)', (read, text, message) => {
    expect(() => read(text, file)).toThrow(message);
  });

  test('of a TU dataset too', () => {
    expect(() => tu({ A: '1, 2\n\n2, 3', graph_indicator: '1\n1' })).toThrow('D_A.txt:3: there is no node 3');
    expect(() => tu({ A: '1, 2', graph_indicator: '1\n2' })).toThrow('D_A.txt:1: the edge joins two different graphs');
    expect(() => tu({ A: '', graph_indicator: '1\n1', node_labels: '0' })).toThrow('D_node_labels.txt: has 1 lines');
  });
});
