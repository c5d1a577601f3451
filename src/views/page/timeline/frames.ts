// From the record of a run to what is on show at one step.
import { useMemo } from 'preact/hooks';
import { Perception, type Percept } from '../../../agent/perception.js';
import { priorKnowledgeOf } from '../../../agent/prior-knowledge.js';
import type { Description } from '../../../agent/world.js';
import { once } from '../../../logic/collections.js';
import type { Literal } from '../../../logic/term.js';
import type { Statement } from '../../statement.js';
import { REEL_STEPS, type Moment, type Overview, type Reel } from '../../trace.js';
import { literalOf } from '../../tuples.js';
import { useLoaded, type Loaded } from '../hooks.js';

/** Where a page gets the parts of a run that are too large to hold at once. */
export interface RunSource {
  reel(index: number): Promise<Reel>;
  /** The theory at one of the overview's `versions`. */
  version(step: number): Promise<readonly Statement[]>;
  /** The indexes of the reels that it has, in order, if it may lack some. */
  readonly kept?: readonly number[];
}

/** The world at one moment. */
export interface Sight extends Moment {
  /** What the agent makes of the readings. */
  readonly facts: readonly Literal[];
  readonly reading?: { readonly perception: Perception; readonly percept: Percept };
}

export interface Frame {
  readonly step: number;
  readonly reel: Reel;
  /** Absent at step 0. */
  readonly before?: Sight;
  readonly after: Sight;
  /** The start of the next episode, if this step ended one. */
  readonly next?: Sight;
}

/** The frame of a step. */
export function useFrame(source: RunSource, overview: Overview, step: number): Loaded<Frame> {
  const { description, steps, episodes } = overview;
  const index = Math.floor(step / REEL_STEPS);
  const end = index === Math.floor(steps / REEL_STEPS) ? `${steps} ${episodes}` : '';
  const reel = useMemo(() => once(() => source.reel(index)), [source, index, end]);
  const perception = useMemo(() => perceptionOf(description), [source]);
  return useLoaded(async () => frameOf(await reel(), step, await perception), [reel, step]);
}

/** Background knowledge that needs SWI-Prolog cannot run in a page, which then shows the readings as they came. */
function perceptionOf(description: Description): Promise<Perception | undefined> {
  return priorKnowledgeOf(description).then(
    (prior) => new Perception(prior),
    () => undefined,
  );
}

async function frameOf(reel: Reel, step: number, perception?: Perception): Promise<Frame> {
  const sightAt = async (position: number): Promise<Sight> => {
    const { reply } = reel[position];
    const percept = await perception?.perceive(reply).catch(() => undefined);
    const facts = percept?.facts ?? reply.facts.map(literalOf);
    return { ...reel[position], facts, reading: percept && perception && { perception, percept } };
  };
  const at = reel.findIndex(({ note }) => note.step === step);
  return {
    step,
    reel,
    before: step > 0 ? await sightAt(at - 1) : undefined,
    after: await sightAt(at),
    next: reel[at + 1] && !reel[at + 1].action ? await sightAt(at + 1) : undefined,
  };
}

export interface Version {
  readonly statements: readonly Statement[];
  /** Its step, unless it is the latest. */
  readonly since?: number;
}

/** The theory as it was at a step, or the last version of it before then. One stays on show until the next is there. */
export function useTheory(source: RunSource, overview: Overview, step: number): Version & { error?: string } {
  const isLatest = step >= overview.steps || !overview.traced;
  const since = overview.versions.findLast((each) => each <= step);
  const { value, error } = useLoaded(async (): Promise<Version | undefined> => {
    if (isLatest) return undefined;
    return since === undefined ? { statements: [], since: 0 } : { statements: await source.version(since), since };
  }, [source, isLatest, since]);
  return isLatest ? { statements: overview.theory } : { statements: overview.theory, ...value, error };
}
