import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Graph } from '../../graphs/graph.js';
import { Diagram, type Drawing } from '../../views/page/diagram.js';
import { svgSource } from '../../views/page/format.js';
import { Code } from '../../views/page/theory/statements.js';
import type { ToolResult } from '../api.js';

export function Result({ summary, prolog, text, patterns = [], pictures = [] }: ToolResult): VNode {
  return (
    <div class="scrolls">
      <p role="status">{summary}</p>
      {prolog && <Code text={prolog} />}
      {patterns.map((pattern) => (
        <Pattern key={pattern.caption} {...pattern} />
      ))}
      {text && <pre tabIndex={0}>{text}</pre>}
      {pictures.map(({ caption, svg }) => (
        <img key={caption} alt={caption} src={svgSource(svg)} />
      ))}
    </div>
  );
}

function Pattern({ caption, graph }: { caption: string; graph: Graph }): VNode {
  const drawing = useMemo(
    (): Drawing => ({
      nodes: graph.vertices.map((label, i) => ({ id: String(i), label })),
      edges: graph.edges.map(({ from, to, label, directed }) => ({
        from: String(from),
        to: String(to),
        label,
        tone: directed ? undefined : 'undirected',
      })),
    }),
    [graph],
  );
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <Diagram label={caption} drawing={drawing} direction="LR" />
    </figure>
  );
}
