// A labelled graph in layers: the facts of a moment, a concept's subgraph, the hierarchy, a mined pattern.
import type { Point } from '@dagrejs/dagre';
import type { VNode } from 'preact';
import { useId, useMemo } from 'preact/hooks';
import { shortened } from '../words.js';
import { softened } from './format.js';
import { useSize, type Size } from './hooks.js';
import { layoutOf, type Boxes, type Direction } from './layout.js';
import { Notice } from './parts.js';

/** Layout takes longer than a frame beyond this, and the picture is a tangle. */
const MOST_PARTS = 240;
/** Of the embedded monospace face, at the sizes in the style sheet. */
const CHARACTER = { label: 7.2, detail: 6.3 };
const LINE = 14;
const MOST_CHARACTERS = 34;
/** A diagram shrinks to fit down to this share of its size, and then scrolls. */
const LEAST_SCALE = 0.72;

export interface DiagramNode {
  readonly id: string;
  readonly label: string;
  readonly details?: readonly string[];
  /** A CSS colour. */
  readonly swatch?: string;
  readonly tone?: 'concept' | 'plain';
}

export interface DiagramEdge {
  readonly from: string;
  readonly to: string;
  readonly label?: string;
  readonly tone?: 'new' | 'denied' | 'undirected';
}

export interface Drawing {
  readonly nodes: readonly DiagramNode[];
  readonly edges: readonly DiagramEdge[];
}

interface Props {
  readonly label: string;
  readonly drawing: Drawing;
  readonly direction?: Direction;
  /** If given, the diagram is arranged for it, and shrinks as far as it must. */
  readonly room?: Size;
  readonly marked?: ReadonlySet<string>;
  /** Makes the nodes of tone `concept` buttons. */
  readonly onPick?: (id: string) => void;
}

export function fitsDiagram({ nodes, edges }: Drawing): boolean {
  return nodes.length + edges.length <= MOST_PARTS;
}

/** It fills the space that it is given, and never scrolls. */
export function FittedDiagram(props: Props): VNode {
  const [box, room] = useSize();
  return (
    <div class="fitted" ref={box}>
      {room.height > 0 && <Diagram {...props} room={room} />}
    </div>
  );
}

export function Diagram({ label, drawing, direction = 'TB', room, marked, onPick }: Props): VNode {
  const graph = useMemo(
    () => fitsDiagram(drawing) && layoutOf(boxesOf(drawing), room ? ['TB', 'LR'] : [direction], room),
    [drawing, direction, room],
  );
  const arrow = useId();
  if (!graph) return <Notice kind="empty" title="Too large to draw" />;
  const { width, height } = graph;
  const bounds = { maxWidth: `${width}px`, maxHeight: `${height}px` };
  const least = !room && { minWidth: `${width * LEAST_SCALE}px`, minHeight: `${height * LEAST_SCALE}px` };
  return (
    <div class="diagram" tabIndex={0} role="group" aria-label={label}>
      <svg viewBox={`0 0 ${width} ${height}`} style={{ ...bounds, ...least }}>
        <marker id={arrow} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
          <path d="M0 0.5L8 4L0 7.5z" />
        </marker>
        {drawing.edges.map(({ label: text, tone }, i) => {
          const { points, x, y } = graph.edges.get(i)!;
          return (
            <g key={i} class={`edge ${tone ?? ''}`}>
              <path d={curveThrough(points)} marker-end={tone === 'undirected' ? undefined : `url(#${arrow})`} />
              {text && (
                <text x={x} y={y}>
                  {clipped(text)}
                </text>
              )}
            </g>
          );
        })}
        {drawing.nodes.map((node) => (
          <Box
            key={node.id}
            node={node}
            at={graph.nodes.get(node.id)!}
            marked={marked?.has(node.id)}
            onPick={node.tone === 'concept' ? onPick : undefined}
          />
        ))}
      </svg>
    </div>
  );
}

function Box(props: { node: DiagramNode; at: Point; marked?: boolean; onPick?: Props['onPick'] }): VNode {
  const { node, at, marked, onPick } = props;
  const { width, height } = sizeOf(node);
  const asButton = onPick && {
    role: 'button' as const,
    tabindex: 0,
    onClick: () => onPick(node.id),
    onKeyDown: ({ key }: KeyboardEvent) => key === 'Enter' && onPick(node.id),
  };
  return (
    <g
      class={`node ${node.tone ?? ''} ${marked ? 'marked' : ''}`}
      transform={`translate(${at.x} ${at.y - height / 2})`}
      {...asButton}
    >
      <title>{[node.label, ...(node.details ?? [])].join('\n')}</title>
      <rect x={-width / 2} width={width} height={height} rx={7} />
      {node.swatch && <circle cx={11 - width / 2} cy={12} r={4.5} style={{ fill: softened(node.swatch) }} />}
      <text x={node.swatch ? 6 : 0} y={12}>
        {clipped(node.label)}
      </text>
      {node.details?.map((detail, i) => (
        <text key={i} class="detail" y={12 + LINE * (i + 1)}>
          {clipped(detail)}
        </text>
      ))}
    </g>
  );
}

function clipped(text: string): string {
  return shortened(text, MOST_CHARACTERS);
}

function boxesOf({ nodes, edges }: Drawing): Boxes {
  return {
    nodes: new Map(nodes.map((node) => [node.id, sizeOf(node)])),
    edges: edges.map(({ from, to, label = '' }) => ({
      from,
      to,
      width: clipped(label).length * CHARACTER.detail,
      height: label ? LINE : 0,
    })),
  };
}

function sizeOf({ label, details = [], swatch }: DiagramNode): { width: number; height: number } {
  const widths = details.map((detail) => clipped(detail).length * CHARACTER.detail);
  const width = Math.max(clipped(label).length * CHARACTER.label + (swatch ? 14 : 0), ...widths);
  return { width: width + 16, height: 24 + LINE * details.length };
}

function curveThrough(points: readonly Point[]): string {
  const bends = points.slice(1, -1).map(({ x, y }, i) => {
    const next = points[i + 2];
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return `M${points[0].x} ${points[0].y}${bends.join('')}L${points.at(-1)!.x} ${points.at(-1)!.y}`;
}
