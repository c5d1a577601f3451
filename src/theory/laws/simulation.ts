import type { Language } from '../../planning/language.js';
import type { Law } from '../../planning/model.js';
import { Simulator } from '../../planning/simulator.js';

/** Runs these laws alone, with no payoffs. */
export function simulatorOf(laws: readonly Law[], language: Language): Simulator {
  return new Simulator({ laws, payoffs: [], definitions: language.definitions }, language);
}
