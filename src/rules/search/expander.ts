import { addNew, indices, memo } from '../../logic/collections.js';
import { mix } from '../../logic/hash.js';
import { has } from '../../logic/mask.js';
import { bodyHash } from '../space/hash.js';
import { settledBy, type Problem, type Target } from '../space/problem.js';
import { isSame, typesOf, variablesIn, type Atom, type Mode } from '../space/rule.js';
import { Templates, type Template } from '../space/templates.js';
import { Extender, type Emit } from './extend.js';
import { bodyOf, type Node } from './frontier.js';
import { partsOf, type Links } from './parts.js';
import { Proofs } from './proofs.js';
import type { Coverage, Sample } from './sample.js';
import { Thresholds } from './thresholds.js';

type Keep = (body: readonly Atom[], coverage: Coverage) => void;

/** The work of taking up a body, of keeping one child, and of hashing one literal, in lookups. */
const NODE_WORK = 300;
const CHILD_WORK = 50;
const HASH_WORK = 6;
/** A body waits for a later round if it has more proofs than this part of the work allowed. */
const PROOFS_PER_WORK = 1 / 48;
/** Likewise a literal waits if it takes more than is allowed and this for each proof, as one with many answers does. */
const WORK_PER_PROOF = 400;
/** The factor on the priority of a body that has only such literals left. */
const UNFINISHED = 0.3;
/** About 100 MB of hashes. Forgetting them only repeats work. */
const MAX_SEEN = 3_000_000;

/** Makes the bodies that have one literal more than a node's, leaving out those that are known in another form. */
export class Expander {
  private readonly arity: number;
  private readonly aggregates: boolean;
  private readonly templates: Templates;
  private readonly proofs: Proofs;
  private readonly extender: Extender;
  private readonly thresholds: Thresholds;
  private readonly seenBodies = new Set<number>();
  /** By the hash of some proofs, the length of the shortest body that had them. */
  private readonly seenProofs = new Map<number, number>();
  private readonly typeIds = new Map<string, number>();
  /** By template, the work that was once too little for it. */
  private readonly costly = new Map<number, number>();

  constructor(
    private readonly problem: Problem,
    private readonly target: Target,
    private readonly sample: Sample,
    modes: readonly Mode[],
    private readonly links: Links,
  ) {
    const { limits, meter, vocabulary } = problem;
    this.arity = target.predicate.arity;
    this.aggregates = modes.some(({ predicate }) => predicate.kind === 'aggregate');
    this.templates = new Templates(modes, this.arity, limits.partVariables, problem);
    this.proofs = new Proofs(sample, this.arity, meter);
    this.extender = new Extender(this.proofs, limits.negation && limits.invention, problem);
    this.thresholds = new Thresholds(vocabulary, problem.unsearched);
  }

  /** Of the node that is being expanded. */
  get proofCount(): number {
    return this.proofs.rows;
  }

  maxProofs(allowed: number): number {
    return allowed * PROOFS_PER_WORK;
  }

  /** Returns what is left to do of the node, if its proofs or some literals would take more work than is allowed. */
  expand(node: Node, allowed: number, keep: Keep): Node | undefined {
    const body = bodyOf(node);
    const later = { ...node, rows: 2 * this.maxProofs(allowed) };
    if (!this.collectProofs(body, node, body.length === 0 ? Infinity : allowed)) return later;
    const types = typesOf(body, this.target.types);
    const parts = partsOf(body, this.arity);
    const isFirstVisit = node.pending === undefined;
    if (isFirstVisit && !this.hasNewProofs(body, types, parts)) return undefined;

    const dead = (node.dead ??= new Set(node.parent?.dead));
    const isAggregate = node.atom?.mode.predicate.kind === 'aggregate';
    const all = node.pending ?? this.templates.after(types);
    const templates = isAggregate ? all.filter(({ mode }) => mode.predicate.kind === 'comparison') : all;
    const limit = allowed + WORK_PER_PROOF * this.proofs.rows;
    const pending: Template[] = [];
    // Aggregates are so many that the plain thresholds, which a clause may need beside one, would come late.
    const waits = this.aggregates && isFirstVisit && !isAggregate && body.length === 1;
    this.problem.meter.add(NODE_WORK + templates.length / 2);
    for (const template of templates) {
      if (dead.has(template.id) || !this.links.allows(template, parts, types, body.length)) continue;
      const outcome = waits ? 'costly' : this.apply(template, node, body, limit, keep);
      if (outcome === 'dead') dead.add(template.id);
      if (outcome === 'costly') pending.push(template);
    }
    if (isFirstVisit && this.problem.limits.thresholds) {
      for (const variable of this.measuresOf(body, parts))
        this.thresholds.extend(this.proofs, variable, this.emitter(body, true, keep));
    }
    if (pending.length === 0) return undefined;
    return { ...later, dead, pending, favour: isFirstVisit ? node.favour * UNFINISHED : node.favour };
  }

  private collectProofs(body: readonly Atom[], { coverage }: Node, allowed: number): boolean {
    return (
      this.problem.meter.within(2 * allowed, () =>
        this.proofs.collect(body, coverage.bits, this.maxProofs(allowed)),
      ) === true
    );
  }

  private apply(
    template: Template,
    node: Node,
    body: readonly Atom[],
    limit: number,
    keep: Keep,
  ): 'done' | 'dead' | 'costly' {
    if (limit < 2 * (this.costly.get(template.id) ?? 0)) return 'costly';
    // A known body is skipped before it is tested only where the test costs more than the hash.
    const hashFirst = template.open.length === 0 && this.proofs.rows > HASH_WORK * body.length;
    if (hashFirst && !node.pending && !this.isUnseen([...body, template])) return 'done';
    const emit = this.emitter(body, !hashFirst, keep);
    const alive = this.problem.meter.within(limit, () => this.extender.extend(template, node.coverage.bits, emit));
    if (alive !== undefined) return alive ? 'done' : 'dead';
    this.costly.set(template.id, limit);
    return 'costly';
  }

  private emitter(body: readonly Atom[], skipsKnown: boolean, keep: Keep): Emit {
    return (atom, bits) => {
      const child = [...body, atom];
      if (skipsKnown && !this.isUnseen(child)) return;
      keep(child, this.sample.coverage(bits));
      this.problem.meter.charge(CHILD_WORK + bits.length);
    };
  }

  private isUnseen(body: readonly Atom[]): boolean {
    this.problem.meter.charge(HASH_WORK * body.length);
    const last = body[body.length - 1];
    for (let i = 0; i < body.length - 1; i++) if (isSame(body[i], last)) return false;
    if (this.seenBodies.size >= MAX_SEEN) this.seenBodies.clear();
    return addNew(this.seenBodies, bodyHash(body, this.arity));
  }

  /** False if a body that is no longer had the same proofs, and could stand in for this one in any clause. */
  private hasNewProofs(body: readonly Atom[], types: readonly string[], parts: readonly number[]): boolean {
    const { typeIds, target, seenProofs } = this;
    const invents = body.some(({ mode }) => mode.predicate.definition);
    const traits = mix(settledBy(body, target) & target.required, 2 * parts.length + Number(invents));
    const hash = this.proofs.hash(
      types.map((type) => memo(typeIds, type, () => typeIds.size)),
      traits,
    );
    if ((seenProofs.get(hash) ?? Infinity) <= body.length) return false;
    seenProofs.set(hash, body.length);
    return true;
  }

  /** The variables that a threshold may be put on. */
  private measuresOf(body: readonly Atom[], parts: readonly number[]): number[] {
    if (parts.length > 1) return [];
    const read = body.reduce((all, atom) => all | variablesIn(atom, atom.mode.measures), 0);
    const measures = body.length === 0 ? this.target.measures : read & parts[0];
    return indices(this.proofs.width).filter((variable) => has(measures, variable));
  }
}
