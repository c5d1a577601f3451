// The parts of the agent that serve worlds with numbers. Other worlds get none of them.
import { indicatorOf } from '../../../logic/term.js';
import type { Source } from '../../../theory/laws/inquiry.js';
import { quantitySources } from '../../../theory/quantities/sources.js';
import type { Faculty } from '../faculty.js';
import type { Workshop } from '../workshop.js';
import { Approach } from './approach.js';
import { Centring } from './centring.js';
import { Dials } from './dials.js';
import { Rearranging } from './rearranging.js';
import { Sampler } from './sampler.js';
import { Stretch } from './stretch.js';

export interface QuantityParts {
  readonly sources: readonly Source[];
  readonly faculties: readonly Faculty[];
}

export function quantityParts({ comparison, language, perception, plays, knowledge }: Workshop): QuantityParts {
  const dials = Dials.of(perception.vocabulary.description, language.symbols);
  const continuous = dials.filter(({ ranges }) => ranges.length > 0);
  const inherited = new Set(knowledge?.theory.laws.map(({ action }) => indicatorOf(action)));
  const faculties = [
    new Sampler(dials, comparison, inherited),
    ...(continuous.length > 0 ? [new Centring(continuous, plays)] : []),
    new Rearranging(dials, comparison, plays),
    new Approach(dials),
    ...(plays ? [] : [new Stretch(comparison.noise)]),
  ];
  return { sources: quantitySources(), faculties };
}
