// The parts of the agent that serve worlds with numbers. Other worlds get none of them.
import { indicatorOf } from '../../../logic/term.js';
import type { Source } from '../../../theory/laws/inquiry.js';
import { QuantityLawgiver } from '../../../theory/quantities/lawgiver.js';
import { hasQuantities } from '../../../theory/quantities/quantity.js';
import { quantitySources } from '../../../theory/quantities/sources.js';
import type { Workshop } from '../assembly.js';
import type { Faculty } from '../faculty.js';
import { Planning } from '../planning.js';
import { Approach } from './approach.js';
import { Centring } from './centring.js';
import { Dials } from './dials.js';
import { Sampler } from './sampler.js';
import { Stretch } from './stretch.js';

export interface QuantityParts {
  readonly lawgiver: QuantityLawgiver;
  readonly sources: readonly Source[];
  readonly faculties: readonly Faculty[];
}

const PARTS = new WeakMap<object, QuantityParts>();

/** The same parts for the same workshop, since the sources build on what the lawgiver has found. */
export function quantityParts(
  workshop: Pick<Workshop, 'signature' | 'language' | 'perception' | 'plays' | 'knowledge'>,
): QuantityParts | undefined {
  const { signature, language, perception, plays, knowledge } = workshop;
  if (!hasQuantities(signature)) return undefined;
  if (!PARTS.has(workshop)) {
    const lawgiver = new QuantityLawgiver(signature, language);
    const dials = Dials.of(perception.vocabulary.description, language.symbols);
    const continuous = dials.filter(({ ranges }) => ranges.length > 0);
    const inherited = new Set(knowledge?.theory.laws.map(({ action }) => indicatorOf(action)));
    const faculties = [
      ...(continuous.length > 0
        ? [new Sampler(dials, lawgiver, inherited), new Centring(new Planning(plays), continuous)]
        : []),
      new Approach(dials),
      ...(plays ? [] : [new Stretch(() => !lawgiver.fallible)]),
    ];
    PARTS.set(workshop, { lawgiver, sources: quantitySources(lawgiver), faculties });
  }
  return PARTS.get(workshop);
}
