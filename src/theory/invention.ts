// An insight is a new predicate with which the whole theory, learned again, comes out shorter.
import { callsIn } from '../logic/goals.js';
import type { Law, Payoff } from '../planning/model.js';
import { dependents, lengthOf, predicateOf } from './edition.js';
import type { Namer } from './folding/lexicon.js';
import type { Proposal, Source } from './laws/inquiry.js';
import type { Manuscript } from './manuscript.js';
import { Study, weightOf } from './study.js';

const PROPOSALS_PER_SOURCE = 4;
/** The best of many proposals saves a few bits by luck alone. */
const LEAST_INSIGHT_BITS = 6;

/** Drops the concepts that no longer pay, then tries what each source proposes. True if a concept was gained. */
export function invent(manuscript: Manuscript, sources: readonly Source[], noisy: boolean): boolean {
  const known = manuscript.findings.concepts;
  for (const concept of known) {
    const isOwn = manuscript.findings.concepts.includes(concept) && !manuscript.isInherited(concept);
    if (isOwn) weigh({ concepts: [], replaces: [concept], actions: [] }, manuscript, noisy);
  }
  for (const source of sources) {
    const { study, brief } = manuscript;
    let pending: string[] = [];
    const nameFor: Namer = (wanted, arity) => pending[pending.push(manuscript.nameFor(wanted, arity, pending)) - 1];
    const inquiries = brief.evidence.actions.map((action) => ({
      ...study.inquiry(action, noisy),
      ...manuscript.fitOf(action),
    }));
    let tried = 0;
    for (const proposal of source({ inquiries, concepts: study.concepts, nameFor })) {
      weigh(proposal, manuscript, noisy);
      pending = [];
      if (++tried === PROPOSALS_PER_SOURCE) break;
    }
  }
  return manuscript.findings.concepts.some((concept) => !known.includes(concept));
}

function weigh({ concepts, replaces = [], actions, bits = 0 }: Proposal, manuscript: Manuscript, noisy: boolean): void {
  const { brief, findings: present } = manuscript;
  const gone = dependents(replaces, manuscript.study.concepts);
  const kept = manuscript.study.concepts.filter((concept) => !gone.has(predicateOf(concept)));
  const study = new Study(brief, [...kept, ...concepts]);
  const isOrphan = ({ body }: Law | Payoff): boolean => body.flatMap(callsIn).some((predicate) => gone.has(predicate));

  const fits = new Map(present.fits);
  for (const action of brief.evidence.actions) {
    const old = manuscript.fitOf(action);
    const isVoid = old.laws.some(isOrphan);
    const fit = isVoid || (actions?.includes(action) ?? true) ? study.fit(action, noisy) : old;
    if (isVoid || weightOf(fit) < weightOf(old)) fits.set(action, fit);
  }
  const payoffs = !actions || present.payoffs.payoffs.some(isOrphan) ? study.payoffs(noisy) : present.payoffs;
  const findings = { fits, payoffs, concepts: study.invented };

  const edition = manuscript.editionOf(findings, study);
  const [bitsBefore, bitsAfter] = [lengthOf(manuscript.theory), lengthOf(edition) + bits];
  const gained = concepts.filter((concept) => edition.concepts.includes(concept));
  const pays =
    concepts.length === 0 ? bitsAfter <= bitsBefore : gained.length > 0 && bitsAfter < bitsBefore - LEAST_INSIGHT_BITS;
  if (!pays) return;
  for (const concept of gained) manuscript.record(concept, bitsBefore, bitsAfter);
  manuscript.publish(findings, study, edition);
}
