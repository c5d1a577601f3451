// Algorithm 2: find frequent subgraphs, group them, induce a concept for each group, compress, and go round again.

import { grouped, memo } from '../../logic/collections.js';
import { nameOf } from '../../logic/term.js';
import type { Concept, Span } from './concept.js';
import type { Link, Moment } from './fragment.js';
import { Groups, type GroupingSettings } from './groups.js';
import { formOf, subgraphOf } from './subgraph.js';
import { compressed, substructuresOf } from './substructures.js';
import { storiesOf, type Story, type Transition } from './transition.js';

export interface FormationSettings extends GroupingSettings {
  /** The moments in a full graph. */
  readonly graphSize: number;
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

/** Distinct subgraphs kept of each kind, and for each action. Past these a theory is too long, and each step slower. */
const MOST_SUBGRAPHS = { simple: 300, compound: 32, change: 12, noChange: 2 };
/** A compound joins two links, so that parts get a name before their wholes. */
const COMPOUND = { maxEdges: 2, minInstances: 3, distinct: false, beam: 24, nsubs: 48 };
/** Fewer than are mined, since two arcs of one wide relation are no compound. */
const COMPOUNDS_PER_LEVEL = 12;
const OUTCOME = { maxEdges: 7, minInstances: 2, distinct: false, nsubs: 4 };
/** Kinds of outcome taken from one graph for one action. */
const OUTCOMES_PER_ACTION = 4;
/** Of an action's stories that no substructure covers. An event that no graph holds twice is found through these. */
const STORIES_CARRIED = 12;

/** After several searches that find nothing new, ever more graphs go unsearched, up to so many in a row. */
const SEARCHES_BEFORE_REST = 3;
const LONGEST_REST = 15;

/** What a subgraph counts against. */
interface Quota {
  readonly span: Span;
  left: number;
}

export class ConceptFormation {
  private readonly groups: Groups;
  private readonly simple: Quota = { span: 'moment', left: MOST_SUBGRAPHS.simple };
  private readonly compound: Quota = { span: 'moment', left: MOST_SUBGRAPHS.compound };
  /** For each action, apart for when it changes something and when not. */
  private readonly outcomes = new Map<string, Quota & { unexplained: Story[] }>();
  private taken = 0;
  private fruitless = 0;
  private resting = 0;

  constructor(
    private readonly settings: FormationSettings,
    inherited?: readonly Concept[],
  ) {
    this.groups = new Groups(settings, inherited);
  }

  /** Gives all the concepts known after this graph. */
  update({ moments, transitions }: ExperienceGraph): Concept[] {
    const links = moments.flatMap((moment) => moment.links);
    // Each kind of object and of relation counts, however rare: states can tell apart only what has a concept.
    this.take(
      this.simple,
      [...moments.flatMap(descriptionLinks), ...links].map((link) => [link]),
    );
    if (this.resting-- <= 0) {
      const before = this.taken;
      this.search(links, transitions);
      this.fruitless = this.taken > before ? 0 : this.fruitless + Number(moments.length >= this.settings.graphSize);
      this.resting = Math.min(LONGEST_REST, this.fruitless - SEARCHES_BEFORE_REST);
    }
    return this.groups.concepts();
  }

  private search(links: readonly Link[], transitions: readonly Transition[]): void {
    this.findCompounds(links);
    const all = transitions.flatMap(storiesOf);
    const byKind = grouped(all, ({ eventful, action }) => `${eventful} ${nameOf(action.facts[0])}`);
    for (const [kind, stories] of byKind) {
      const left = stories[0].eventful ? MOST_SUBGRAPHS.change : MOST_SUBGRAPHS.noChange;
      const outcomes = memo(this.outcomes, kind, () => ({ span: 'transition' as const, left, unexplained: [] }));
      outcomes.unexplained = this.findOutcomes(outcomes, [...outcomes.unexplained, ...stories]).slice(-STORIES_CARRIED);
    }
  }

  private findCompounds(graph: readonly Link[]): void {
    let links = graph;
    for (let level = 1; level <= this.settings.levels; level++) {
      const found = substructuresOf(links, { ...COMPOUND, threshold: this.settings.matchThreshold })
        .map((instances) => instances.filter(({ length }) => length > 1))
        .filter(({ length }) => length >= COMPOUND.minInstances)
        .slice(0, COMPOUNDS_PER_LEVEL);
      if (found.length === 0) return;
      for (const instances of found) this.take(this.compound, instances);
      links = found.reduce(compressed, links);
    }
  }

  /** The best substructure around the action's edges, then the best among the stories that it leaves. Returns the rest. */
  private findOutcomes(quota: Quota, all: readonly Story[]): Story[] {
    const stories = new Map(all.map((story) => [story.action, story]));
    const storyOf = (instance: readonly Link[]): Story | undefined =>
      instance.map((link) => stories.get(link)).find(Boolean);
    const tellsBothSides = (instance: readonly Link[]): boolean => {
      const story = storyOf(instance);
      const tells = (side: readonly Link[]): boolean =>
        side.length === 0 || side.some((link) => instance.includes(link));
      return story !== undefined && instance.length > 1 && tells(story.before) && tells(story.after);
    };
    for (let round = 0; round < OUTCOMES_PER_ACTION; round++) {
      const links = [...stories.values()].flatMap(({ action, before, after }) => [action, ...before, ...after]);
      const seedLabels = [...new Set([...stories.keys()].map(({ label }) => label))];
      const found = substructuresOf(links, { ...OUTCOME, seedLabels, threshold: this.settings.matchThreshold });
      if (found.length === 0) break;
      const told = found
        .map((instances) => instances.filter(tellsBothSides))
        .find(({ length }) => length >= OUTCOME.minInstances);
      if (told) this.take(quota, told);
      for (const link of (told ?? found[0]).flat()) stories.delete(link);
    }
    return [...stories.values()];
  }

  /** Inexact instances differ, so each form among them is a subgraph of its own. */
  private take(quota: Quota, instances: readonly (readonly Link[])[]): void {
    for (const alike of grouped(instances, formOf).values()) {
      if (!this.groups.add(subgraphOf(quota.span, alike.at(-1)!), alike.length, quota.left > 0)) continue;
      quota.left--;
      this.taken++;
    }
  }
}

/** A link for each described entity, so that objects have concepts as well as relations do. */
function descriptionLinks({ vertices }: Moment): Link[] {
  return [...vertices.values()]
    .filter(({ facts }) => facts.length > 0)
    .map((vertex) => ({ label: '', ends: [vertex], facts: [] }));
}
