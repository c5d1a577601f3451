import { join } from 'node:path';
import fc from 'fast-check';
import { Molecule } from 'openchemlib';
import { expect, test } from 'vitest';
import { readCsv } from '../../../src/graphs/formats/csv.js';
import { readDot } from '../../../src/graphs/formats/dot.js';
import { readGml } from '../../../src/graphs/formats/gml.js';
import { readSdf, readSmiles } from '../../../src/graphs/formats/molecules.js';
import { smilesOf } from '../../../src/graphs/formats/smiles.js';
import { readGexf, readGraphml } from '../../../src/graphs/formats/xml.js';
import { mineHierarchy } from '../../../src/graphs/hierarchy.js';
import { loadDataset } from '../../../src/tools/graph-files.js';
import { scratch } from '../../command.js';
import { graphs } from '../oracles.js';

const each = (items, write) => items.map(write).join('\n');
const WRITERS = [
  [
    readGraphml,
    ({ vertices, edges }) =>
      `<graphml><key id="k" attr.name="sort"/><graph edgedefault="directed">${each(vertices, (label, i) => `<node id="n${i}"><data key="k">${label}</data></node>`)}
      ${each(edges, (e) => `<edge source="n${e.from}" target="n${e.to}"><data key="k">${e.label}</data></edge>`)}</graph></graphml>`,
  ],
  [
    readGexf,
    ({ vertices, edges }) => {
      const value = (label) => `<attvalues><attvalue for="0" value="${label}"/></attvalues>`;
      return `<gexf><graph defaultedgetype="directed">${each(['node', 'edge'], (part) => `<attributes class="${part}"><attribute id="0" title="sort"/></attributes>`)}
      <nodes>${each(vertices, (label, i) => `<node id="n${i}">${value(label)}</node>`)}</nodes>
      <edges>${each(edges, (e) => `<edge source="n${e.from}" target="n${e.to}">${value(e.label)}</edge>`)}</edges></graph></gexf>`;
    },
  ],
  [
    readGml,
    ({ vertices, edges }) =>
      `graph [ directed 1 ${each(vertices, (label, i) => `node [ id ${i} sort "${label}" ]`)}
      ${each(edges, (e) => `edge [ source ${e.from} target ${e.to} sort "${e.label}" ]`)} ]`,
  ],
  [
    readDot,
    ({ vertices, edges }) =>
      `digraph { subgraph cluster_a { ${each(vertices, (label, i) => `n${i} [sort="${label}"]`)} }
      ${each(edges, (e) => `n${e.from} -> n${e.to} [sort="${e.label}"]`)} }`,
  ],
] as const;

test.each(WRITERS)('%o reads back a graph', async (read, write) => {
  const listed = ({ edges }) => edges.map(({ from, to, label }) => `${from} ${to} ${label}`).sort();
  const property = fc.asyncProperty(graphs(5, 6), async (plain) => {
    fc.pre(plain.edges.length > 0);
    const found = await read(write(plain), { vertexLabel: ['sort'], edgeLabel: ['sort'] });
    expect([found.vertices, listed(found)]).toEqual([plain.vertices, listed(plain)]);
    expect(found.edges.every(({ directed }) => directed)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test('a label that is only a name becomes the id, and another attribute the label', () => {
  const text = `graph [ ${each(['Ann', 'J&#246;rg'], (name, id) => `node [ id ${id} label "${name}" role "cook" ]`)} edge [ source 0 target 1 ] ]`;
  expect(readGml(text)).toMatchObject({
    vertices: ['cook', 'cook'],
    ids: ['Ann', 'Jörg'],
    edges: [{ directed: false }],
  });
});

const MOLECULES = [
  'CC(=O)Oc1ccccc1C(=O)[O-]',
  'c1ccc2[nH]ccc2c1',
  'N#Cc1ccccc1-c1ccncc1',
  'C12C3C4C1C5C2C3C45',
  'Br[Zn+]',
];

test.each(MOLECULES)('%s is written as the same molecule, and read alike from a molfile', (smiles) => {
  const graph = readSmiles(smiles);
  expect(Molecule.fromSmiles(smilesOf(graph)).getIDCode()).toBe(Molecule.fromSmiles(smiles).getIDCode());
  const molfile = Molecule.fromSmiles(smiles).toMolfile();
  expect(readSdf(`${molfile}$$$$\n`)).toEqual(graph);
});

test('a ring is found however it is written', () => {
  const { patterns } = mineHierarchy(readSmiles('FC1=CC=CC=C1\nc1ccccc1O\n[H]c1ccc(N)cc1\nC1=CC(Cl)=CC=C1\n'));
  expect([smilesOf(patterns[0]), patterns[0].instances.length]).toEqual(['c1ccccc1', 4]);
});

test.each([
  ['a.graphml', '<graphml>\n<graph>\n<edge source="a" target="b"/></graph></graphml>', ':3: the edge names vertex a'],
  ['a.xml', '<!DOCTYPE x [<!ENTITY e "b">]>\n<gexf>&e;</gexf>', ':2: not valid XML'],
  ['a.gml', 'graph [\nnode [ id 1\n', ':2: a bracket is not closed'],
  ['a.gv', 'graph {\na -- ;\n}', ':2: not valid DOT'],
  ['a.smi', 'CC\nC1CC\n', ':2: cannot read the molecule'],
  ['a.sdf', 'x\n\n\n  2  1  0  0  0  0  0  0  0  0999 V2000\n', ':1: cannot read the molecule'],
  ['a.net', '*Vertices 2\n', 'this is Pajek, which is not read'],
  ['a.parquet', 'PAR1', 'this is Parquet, which is not read'],
])('%s is refused with the cause', async (name, text, cause) => {
  await expect(loadDataset(join(scratch({ [name]: text }), name))).rejects.toThrow(cause);
});

test('the class of a molecule or an example may be in any column or field', () => {
  const options = { class: 'toxic', positive: 'yes' };
  const record = (smiles: string, toxic: string) =>
    `${Molecule.fromSmiles(smiles).toMolfile()}>  <Toxic>  (1)\n${toxic}\n\n$$$$\n`;
  const datasets = [
    readSmiles('smiles,class,Toxic\nCO,yes,no\nCN,no,yes\n', options),
    readSdf(record('CO', 'no') + record('CN', 'yes'), options),
    readCsv('graph,source,target,Toxic\n1,a,b,no\n2,a,b,yes\n', options),
  ];
  for (const { examples } of datasets) expect(examples?.positive).toEqual([false, true]);
});
