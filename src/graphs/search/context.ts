import type { Budget } from '../../logic/budget.js';
import type { Host } from '../host.js';
import type { Measure } from '../measure/measure.js';
import type { Settings } from '../options.js';

/** What every step of one search shares. */
export interface Context {
  readonly host: Host;
  readonly measure: Measure;
  readonly settings: Settings;
  readonly budget: Budget;
}
