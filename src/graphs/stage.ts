import { decode, encode, Labels } from './coded-graph.js';
import { ABSENT, type Dataset, type Id } from './graph.js';
import { anchorOf, type Instance } from './matching/instances.js';
import { compress, coveredEdges } from './measure/compress.js';

/** An instance in terms of the input. A vertex that stands for an earlier instance is given by its first vertex. */
export interface InputInstance extends Instance {
  /** The example that it lies in, counted from 0. */
  readonly example: number;
  /** The user's id of each vertex: all of them for one that stands for an earlier instance, and null if it is absent. */
  readonly ids: readonly (Id | readonly Id[] | null)[];
}

/** The graph after some iterations, and how it relates to the input. */
export class Stage {
  constructor(
    private readonly input: Dataset,
    readonly dataset: Dataset = input,
    /** The input vertices that each vertex stands for. */
    private readonly members?: readonly (readonly number[])[],
    /** The input edge of each edge. Those that overlap added have none. */
    private readonly origins?: readonly number[],
  ) {}

  translate(instance: Instance): InputInstance {
    const { ids, examples } = this.input;
    const idOf = (vertex: number): Id => ids?.[vertex] ?? vertex;
    const parts = instance.vertices.map((vertex) => this.membersOf(vertex));
    return {
      vertices: parts.map((members) => members[0] ?? ABSENT),
      edges: this.origins ? instance.edges.map((edge) => this.originOf(edge)) : instance.edges,
      cost: instance.cost,
      example: examples?.of[this.membersOf(anchorOf(instance))[0]] ?? 0,
      ids: parts.map((members) =>
        members.length > 1 ? members.map(idOf) : members.length > 0 ? idOf(members[0]) : null,
      ),
    };
  }

  /** With each instance replaced by a vertex that has this label. */
  compressed(instances: readonly Instance[], label: string, overlapLabel: string): Stage {
    const labels = new Labels();
    const graph = encode(this.dataset, labels);
    const taken = new Set(instances.flatMap(({ vertices }) => vertices));
    const covered = coveredEdges(graph, instances);
    return new Stage(
      this.input,
      decode(compress(graph, instances), [...labels.names, label, overlapLabel]),
      [
        ...instances.map(({ vertices }) => vertices.flatMap((vertex) => this.membersOf(vertex))),
        ...[...this.dataset.vertices.keys()]
          .filter((vertex) => !taken.has(vertex))
          .map((vertex) => this.membersOf(vertex)),
      ],
      [...covered.keys()].filter((edge) => !covered[edge]).map((edge) => this.originOf(edge)),
    );
  }

  /** Without the examples that hold one of these instances. */
  withoutExamplesOf(instances: readonly Instance[]): Stage {
    const { vertices, edges, examples = { of: new Int32Array(vertices.length), positive: [true] } } = this.dataset;
    const dropped = new Set(instances.map((instance) => examples.of[anchorOf(instance)]));
    const keptExamples = [...examples.positive.keys()].filter((example) => !dropped.has(example));
    const keptVertices = [...vertices.keys()].filter((vertex) => !dropped.has(examples.of[vertex]));
    const keptEdges = [...edges.keys()].filter((edge) => !dropped.has(examples.of[edges[edge].from]));
    const [exampleNow, vertexNow] = [keptExamples, keptVertices].map((kept) => {
      const now: number[] = [];
      kept.forEach((old, index) => (now[old] = index));
      return now;
    });
    const dataset = {
      vertices: keptVertices.map((vertex) => vertices[vertex]),
      edges: keptEdges.map((edge) => ({
        ...edges[edge],
        from: vertexNow[edges[edge].from],
        to: vertexNow[edges[edge].to],
      })),
      examples: {
        of: keptVertices.map((vertex) => exampleNow[examples.of[vertex]]),
        positive: keptExamples.map((example) => examples.positive[example]),
      },
    };
    return new Stage(
      this.input,
      dataset,
      keptVertices.map((vertex) => this.membersOf(vertex)),
      keptEdges.map((edge) => this.originOf(edge)),
    );
  }

  private membersOf(vertex: number): readonly number[] {
    return vertex === ABSENT ? [] : (this.members?.[vertex] ?? [vertex]);
  }

  private originOf(edge: number): number {
    return this.origins ? (this.origins[edge] ?? ABSENT) : edge;
  }
}
