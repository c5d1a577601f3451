// Algorithm 2: find frequent subgraphs, group them, induce a concept for each group, compress, and go round again.
import { termKey } from '../../logic/canonical.js';
import { nameOf } from '../../logic/term.js';
import type { Concept, Span } from './concept.js';
import type { Link, Moment } from './fragment.js';
import { Groups, type GroupingSettings } from './groups.js';
import { partOf, subgraphOf, type Subgraph } from './subgraph.js';
import { compressed, substructuresOf } from './substructures.js';
import { storiesOf, type Transition } from './transition.js';

export interface FormationSettings extends GroupingSettings {
  /** How often the graph is compressed and mined again, for concepts built on concepts. */
  readonly levels: number;
  /** The share of a substructure in which an instance may differ from it. */
  readonly matchThreshold: number;
}

/** What the agent met since it last formed concepts. */
export interface ExperienceGraph {
  readonly moments: Moment[];
  readonly transitions: Transition[];
}

/** Distinct subgraphs kept of each kind. Past these a theory is too long to read, and each step slower. */
const MOST_SUBGRAPHS = { simple: 300, compound: 20, transition: 30 };
/** Small, so that parts get a name before their wholes. */
const COMPOUND_EDGES = 3;
const TRANSITION_EDGES = 7;
/** Kinds of outcome taken from one graph for one action. */
const OUTCOMES_PER_ACTION = 4;

type Kind = keyof typeof MOST_SUBGRAPHS;

export class ConceptFormation {
  private readonly groups: Groups;
  private readonly kept: Record<Kind, number> = { simple: 0, compound: 0, transition: 0 };

  constructor(
    private readonly settings: FormationSettings,
    inherited?: readonly Concept[],
  ) {
    this.groups = new Groups(settings, inherited);
  }

  /** Gives all the concepts known after this graph. */
  update({ moments, transitions }: ExperienceGraph): Concept[] {
    const links = moments.flatMap((moment) => moment.links);
    this.findSimple([...moments.flatMap(descriptionLinks), ...links]);
    this.findCompound(links);
    const actions = new Set(transitions.map(({ action }) => nameOf(action)));
    for (const name of actions) this.findOutcomes(transitions.filter(({ action }) => nameOf(action) === name));
    return this.groups.concepts();
  }

  /** Each kind of object and of relation, however rare: states can tell apart only what has a concept. */
  private findSimple(links: readonly Link[]): void {
    const kinds = new Map<string, { link: Link; count: number }>();
    for (const link of links) kinds.set(partOf(link), { link, count: (kinds.get(partOf(link))?.count ?? 0) + 1 });
    for (const { link, count } of kinds.values()) this.take('simple', subgraphOf('moment', [link]), count);
  }

  private findCompound(graph: readonly Link[]): void {
    let links = graph;
    for (let level = 1; level <= this.settings.levels; level++) {
      const options = {
        maxEdges: COMPOUND_EDGES,
        minInstances: 2,
        threshold: this.settings.matchThreshold,
        distinct: false,
        nsubs: 8,
      };
      const best = substructuresOf(links, options).find(({ value, instances }) => value > 1 && instances[0].length > 1);
      if (!best) return;
      this.takeAll('compound', 'moment', best.instances);
      links = compressed(links, best, `level ${level}`);
    }
  }

  /** The best substructure around the action's edges, then the best among the stories that it leaves. */
  private findOutcomes(transitions: readonly Transition[]): void {
    let stories = transitions.flatMap(storiesOf);
    for (let round = 0; round < OUTCOMES_PER_ACTION; round++) {
      const edges = new Set(stories.map(([edge]) => edge));
      const seedLabels = [...new Set([...edges].map(({ label }) => label))];
      const options = {
        maxEdges: TRANSITION_EDGES,
        minInstances: 2,
        threshold: this.settings.matchThreshold,
        seedLabels,
        nsubs: 1,
      };
      const [best] = substructuresOf(stories.flat(), options);
      if (!best) return;
      const told = best.instances.filter((instance) => instance.length > 1 && instance.some((link) => edges.has(link)));
      this.takeAll('transition', 'transition', told);
      const covered = new Set(best.instances.flat());
      stories = stories.filter(([edge]) => !covered.has(edge));
    }
  }

  /** Inexact instances differ, so each form is a subgraph of its own. One that occurs once may be an accident. */
  private takeAll(kind: Kind, span: Span, instances: readonly (readonly Link[])[]): void {
    const forms = new Map<string, { subgraph: Subgraph; count: number }>();
    for (const instance of instances) {
      const subgraph = subgraphOf(span, instance);
      const form = subgraph.body.map((fact) => termKey(fact)).join();
      forms.set(form, { subgraph, count: (forms.get(form)?.count ?? 0) + 1 });
    }
    for (const { subgraph, count } of forms.values()) this.take(kind, subgraph, count, count > 1);
  }

  private take(kind: Kind, subgraph: Subgraph, count: number, admit = true): void {
    if (this.groups.add(subgraph, count, admit && this.kept[kind] < MOST_SUBGRAPHS[kind])) this.kept[kind]++;
  }
}

/** A link for each described entity, so that objects have concepts as well as relations do. */
function descriptionLinks({ vertices }: Moment): Link[] {
  return [...vertices.values()]
    .filter(({ facts }) => facts.length > 0)
    .map((vertex) => ({ label: '', ends: [vertex], facts: [] }));
}
