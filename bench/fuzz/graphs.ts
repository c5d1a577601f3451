import { readCsv } from '../../src/graphs/formats/csv.js';
import { readGml } from '../../src/graphs/formats/gml.js';
import { readGspan } from '../../src/graphs/formats/gspan.js';
import { readJson } from '../../src/graphs/formats/json.js';
import { readSmiles } from '../../src/graphs/formats/molecules.js';
import { readFacts } from '../../src/graphs/formats/prolog.js';
import { readPatterns, readSubdue } from '../../src/graphs/formats/subdue.js';
import { readTu } from '../../src/graphs/formats/tu.js';
import { readGexf, readGraphml } from '../../src/graphs/formats/xml.js';
import { splitExamples, type Dataset } from '../../src/graphs/graph.js';
import type { Reader } from './fuzz.js';

const TU_PARTS = ['A', 'graph_indicator', 'node_labels', 'edge_labels', 'graph_labels'];

/** A result must also be a graph: each edge joins two vertices of one example. */
function graphReader(
  name: string,
  samples: string[],
  read: (text: string, options: { file: string }) => Dataset,
): Reader {
  return {
    name,
    samples,
    wholeFile:
      /^there is no vertex|^no such file|^no graph has the class|^has \d+ lines|^positive examples need|^which of|^the file is empty/,
    read(text, file) {
      for (const { vertices, edges } of splitExamples(read(text, { file }))) {
        const isVertex = (index: number): boolean => typeof vertices[index] === 'string';
        if (!edges.every(({ from, to }) => isVertex(from) && isVertex(to))) throw new Error('an edge hangs loose');
      }
    },
  };
}

export const GRAPH_READERS: readonly Reader[] = [
  graphReader(
    'subdue',
    ['% a note\nXP\nv 1 "big cat"\nv 2 1.0\ne 1 2 x\nXN\nv 1 1 v b b\nd 1 b x\nu b 1 y % more\n'],
    readSubdue,
  ),
  {
    name: 'subdue-patterns',
    samples: ['PS\nv 1 a\nv 2 "b c"\nu 1 2 x\n\nS\nv 1 a\nd 1 1 y\n'],
    wholeFile: /^there is no vertex/,
    read: (text, file) => readPatterns(text, { file }),
  },
  graphReader('gspan', ['# a note\nt # 0\nv 0 C\nv 1 O\ne 0 1 2\n\nt # 1\nv 0 N\ne 0 0\nt # -1\n'], readGspan),
  graphReader(
    'graph-csv',
    [
      'Flights\r\n\r\n"Type";"From";"To"\r\nDirected; ann ;bob\r\n;;\r\nUndirected;"bob";7',
      'graph,class,src,dst,src_label,label,directed\ng,sick,1,2,C,x,no\nh,well,1,2,,y,yes\n',
      '# a note\n1 2 x\n2  3 y\n',
    ],
    (text, options) => readCsv(text, { ...options, positive: text.includes('class') ? 'sick' : undefined }),
  ),
  graphReader(
    'graph-json',
    [
      '{"vertices": ["a", {"id": "b", "label": 1}],\n"edges": [{"from": 0, "to": "b", "directed": false}]}',
      '[{"vertex": {"id": "1", "attributes": {"size": 2}}},\n{"edge": {"source": 1, "target": "1", "directed": "true"}}]',
      '{"positive": [{"nodes": [{"key": 1}], "options": {"type": "undirected"},\n"links": []}],\n"negative": []}',
    ],
    readJson,
  ),
  graphReader(
    'graph-facts',
    [':- dynamic on/2.\nred(a). box(a).\non(a, \'B\').\nsize(a, 3).\nbetween(a, [1], "c").\n'],
    (text, options) => readFacts(text, { ...options, attributes: ['size'] }),
  ),
  graphReader(
    'graphml',
    [
      '<graphml>\n<key id="k" for="node" attr.name="type"><default>a</default></key>\n<graph edgedefault="directed">\n<node id="1"><data key="k">b &amp; c</data></node><node id="n"/>\n<edge source="1" target="n" directed="false"/>\n</graph></graphml>',
    ],
    readGraphml,
  ),
  graphReader(
    'gexf',
    [
      '<gexf><graph>\n<attributes class="node"><attribute id="0" title="type"/></attributes>\n<nodes><node id="1" label="x"><attvalues><attvalue for="0" value="a"/></attvalues></node></nodes>\n<edges><edge source="1" target="1"/></edges></graph></gexf>',
    ],
    readGexf,
  ),
  graphReader(
    'gml',
    ['# a note\ngraph [ directed 1\nnode [ id 1 label "a &#228;" graphics [ x 1.5 ] ]\nedge [ source 1 target 1 ] ]\n'],
    readGml,
  ),
  graphReader('smiles', ['c1cc[nH]c1C(=O)[O-] one\n# a note\n[H]OC#N.Cl\n', 'name,smiles\nx,C1CC1\n'], readSmiles),
  // The five files stand in one text, a blank line apart.
  graphReader('tu', ['1, 2\n2, 1\n3, 4\n\n1\n1\n2\n2\n\n0\n1\n0\n2\n\n5\n5\n6\n\n-1\n1\n'], (text, { file }) => {
    const parts = new Map(text.split('\n\n').map((part, index) => [`${file}_${TU_PARTS[index]}.txt`, part]));
    return readTu((name) => parts.get(name), { prefix: file, positive: '1' });
  }),
];
