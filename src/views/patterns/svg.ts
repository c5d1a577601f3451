import type { Graph } from '../../graphs/graph.js';

/** Light fills under dark text. Vertices with one label share one. */
const FILLS = ['#dbeafe', '#fde68a', '#bbf7d0', '#fecaca', '#e9d5ff', '#fed7aa', '#a5f3fc', '#e5e7eb'];
/** Beyond this many edges, layers take long to compute and are no easier to read than springs. */
const MOST_LAYERED_EDGES = 60;

/** A picture of a pattern, laid out by Graphviz. */
export async function drawPattern({ vertices, edges }: Graph, caption = ''): Promise<string> {
  const viz = await (await import('@viz-js/viz')).instance();
  const labels = [...new Set(vertices)];
  const layered = edges.length <= MOST_LAYERED_EDGES && edges.some(({ directed }) => directed);
  const font = { fontname: 'Helvetica', fontcolor: '#111827' };
  return viz.renderString(
    {
      graphAttributes: { ...font, label: literally(caption), fontsize: 12, pad: 0.2, overlap: 'scale' },
      nodeAttributes: {
        ...font,
        shape: 'box',
        style: 'rounded,filled',
        color: '#4b5563',
        fontsize: 13,
        width: 0.4,
        height: 0.35,
      },
      edgeAttributes: { ...font, color: '#6b7280', fontsize: 11, arrowsize: 0.7, len: 1.3 },
      nodes: vertices.map((label, vertex) => ({
        name: String(vertex + 1),
        attributes: { label: literally(label), fillcolor: FILLS[labels.indexOf(label) % FILLS.length] },
      })),
      edges: edges.map(({ from, to, label, directed }) => ({
        tail: String(from + 1),
        head: String(to + 1),
        attributes: { label: ` ${literally(label)} `, dir: directed ? 'forward' : 'none' },
      })),
    },
    { format: 'svg', engine: layered ? 'dot' : 'neato' },
  );
}

/** Graphviz reads backslashes and entities in a label, and XML has no control characters. */
function literally(text: string): string {
  return text
    .replaceAll('\\', '\\\\')
    .replaceAll('&', '&amp;')
    .replace(/\p{Cc}/gu, ' ');
}
