// Algorithm 2, lines 4 to 14: subgraphs join groups of their like, and each group that changed gets a concept.
import { memo } from '../../logic/collections.js';
import { sumBy } from '../../logic/sums.js';
import { bodyKey, type Concept, type Span } from './concept.js';
import { induceConcept, type Definition } from './induction.js';
import { overlap, withinEdits } from './similarity.js';
import type { Subgraph } from './subgraph.js';
import { factsIn } from './transition.js';

/** Negatives come from the latest groups alone, so that induction costs the same late in a run as early. */
const MOST_OTHER_GROUPS = 20;

export interface GroupingSettings {
  /** The share of objects and relations that the members of a group have in common. */
  readonly minOverlap: number;
  /** The share of a subgraph that may be edited to give another of its group. */
  readonly maxEditShare: number;
}

interface Member extends Subgraph {
  support: number;
}

type Measure = 'identity' | 'overlap' | 'one edit' | 'two edits';

interface Group {
  readonly measure: Measure;
  readonly members: Member[];
  concept?: Concept;
}

/**
 * Each measure keeps its own groups, so one subgraph may support several concepts. A changed value is one edit:
 * one edit leads from a blue box and a red one to any box, and two lead on to any object.
 */
export class Groups {
  private readonly members = new Map<string, Member>();
  private readonly groups: Group[] = [];
  private readonly changed = new Set<Group>();
  private readonly byKey = new Map<string, Concept>();
  private readonly inheritedSupport = new Map<Concept, number>();
  private nextId = 0;

  /** Inherited concepts are kept for good, since inherited skills rest on them. */
  constructor(
    private readonly settings: GroupingSettings,
    inherited: readonly Concept[] = [],
  ) {
    for (const concept of inherited.map((each) => ({ ...each }))) {
      this.byKey.set(bodyKey(concept.span, concept.body), concept);
      this.inheritedSupport.set(concept, concept.support);
      this.nextId = Math.max(this.nextId, concept.id + 1);
    }
  }

  /** Counts instances of a subgraph, and tells whether it was new. A new one is taken only if `admit` says so. */
  add(subgraph: Subgraph, instances: number, admit: boolean): boolean {
    const key = bodyKey(subgraph.span, subgraph.body);
    const known = this.members.get(key);
    if (known) known.support += instances;
    if (known || !admit) return false;
    const member = { ...subgraph, support: instances };
    this.members.set(key, member);
    const share = this.settings.maxEditShare;
    // States need every difference between two moments, so concepts of one moment come in finer grains.
    if (member.span === 'moment') {
      this.join('identity', member, () => false);
      this.join('one edit', member, (other) => withinEdits(member, other, { most: 1, share }));
    }
    this.join('overlap', member, (other) => overlap(member, other) >= this.settings.minOverlap);
    this.join('two edits', member, (other) => withinEdits(member, other, { most: 2, share }));
    return true;
  }

  /** Induces a concept for each group that changed, and gives all that are in use, oldest first. */
  concepts(): Concept[] {
    for (const group of this.changed) this.induce(group);
    this.changed.clear();
    const evidence = new Map([...this.inheritedSupport.keys()].map((concept) => [concept, new Set<Member>()]));
    for (const { concept, members } of this.groups) {
      if (concept) evidence.set(concept, new Set([...(evidence.get(concept) ?? []), ...members]));
    }
    for (const [concept, members] of evidence) {
      concept.support = (this.inheritedSupport.get(concept) ?? 0) + sumBy(members, ({ support }) => support);
      concept.subgraphs = Math.max(concept.subgraphs, members.size);
    }
    return [...evidence.keys()].sort((a, b) => a.id - b.id);
  }

  /** A subgraph must be like every member, or a chain of likenesses would end in one group of everything. */
  private join(measure: Measure, member: Member, isLike: (other: Member) => boolean): void {
    const fits = (group: Group): boolean =>
      group.measure === measure && group.members.every((other) => other.span === member.span && isLike(other));
    let group = this.groups.find(fits);
    if (!group) this.groups.push((group = { measure, members: [] }));
    group.members.push(member);
    const mostSpecific = member.span === 'moment' ? 'identity' : 'overlap';
    if (measure === mostSpecific || group.members.length > 1) this.changed.add(group);
  }

  private induce(group: Group): void {
    const { span } = group.members[0];
    const others = this.groups
      .filter((other) => other !== group && other.measure === group.measure && other.members[0].span === span)
      .slice(-MOST_OTHER_GROUPS)
      .map(({ members }) => members[0]);
    const definition = induceConcept(group.members, others);
    if (!definition || !keepsSpan(span, definition)) return;
    const key = bodyKey(span, definition.body);
    group.concept = memo(this.byKey, key, () => ({ id: this.nextId++, span, ...definition, support: 0, subgraphs: 0 }));
  }
}

/** A transition that has lost its action or its outcome says nothing. */
function keepsSpan(span: Span, { body }: Definition): boolean {
  return span === 'moment' || (factsIn('did', body).length > 0 && factsIn('then', body).length > 0);
}
