import type { Source } from '../laws/inquiry.js';
import { arrangements } from './arrangements.js';
import { graphConcepts } from './graph.js';
import { ages } from './history/ages.js';
import { counters, lastActions } from './history/counters.js';
import { hiddenProperties } from './history/hidden.js';
import { returns } from './history/returns.js';
import { kinds } from './kinds.js';
import { measures, tallies } from './measures/source.js';
import { newcomers } from './newcomers.js';
import { closures } from './recursion/closures.js';
import { unrolledChains } from './recursion/unrolled.js';
import { inducedConcepts } from './rules/induced.js';

/** For one agent, since some remember what they tried. Visible causes come before hidden ones, and cheap searches first. */
export function sources(): Source[] {
  return [
    quick((survey) => newcomers(survey)),
    kinds(),
    tallies(),
    arrangements(),
    quick(ages()),
    closures,
    unrolledChains(),
    graphConcepts(),
    inducedConcepts(),
    measures(),
    returns(),
    hiddenProperties,
    counters(),
    lastActions(),
  ];
}

function quick(source: Source): Source {
  return Object.assign(source, { isQuick: true });
}
