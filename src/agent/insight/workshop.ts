import type { Language } from '../../planning/language.js';
import type { Comparison } from '../../theory/comparison.js';
import type { Signature } from '../../theory/laws/signature.js';
import type { Perception } from '../perception.js';
import type { Knowledge } from './knowledge.js';
import type { Settings } from './settings.js';
import type { Translator } from './translator.js';

/** What the parts of the agent are made with. */
export interface Workshop {
  readonly perception: Perception;
  readonly signature: Signature;
  readonly language: Language;
  readonly comparison: Comparison;
  readonly translator: Translator;
  readonly settings: Settings;
  /** From an earlier run. */
  readonly knowledge?: Knowledge;
  /** Whether the agent only plays, and learns nothing. */
  readonly plays: boolean;
  /** A run that goes on after that has steps to spare. */
  readonly hasConverged: () => boolean;
}
