import { linesOf, quote } from '../../logic/text.js';
import type { Dataset } from '../graph.js';
import { DatasetBuilder, idOf, PLAIN_EDGE, type ReadOptions } from './builder.js';

/** gSpan's text: `t # N` starts a graph, then `v ID LABEL` and `e A B LABEL`. Edges are undirected. */
export function readGspan(text: string, { file }: ReadOptions = {}): Dataset {
  let line = 0;
  const builder = new DatasetBuilder(() => ({ file, line }));
  for (const content of linesOf(text)) {
    line++;
    const [word, ...fields] = content.trim().split(/\s+/);
    const kind = word.toLowerCase();
    if (kind === 't') {
      if (!/#\s*-1\b/.test(content)) builder.startExample(true);
    } else if (kind === 'v') {
      if (fields.length < 2) builder.fail('a field is missing: expected "v ID LABEL"');
      builder.addVertex(idOf(fields[0]), fields.slice(1).join(' '));
    } else if (kind === 'e') {
      if (fields.length < 2) builder.fail('a field is missing: expected "e FROM TO LABEL"');
      const [from, to] = [builder.end(idOf(fields[0])), builder.end(idOf(fields[1]))];
      builder.addEdge(from, to, fields.slice(2).join(' ') || PLAIN_EDGE, false);
    } else if (!/^($|[#%])/.test(word)) builder.fail(`expected t, v or e, but found ${quote(word)}`);
  }
  return builder.build();
}
