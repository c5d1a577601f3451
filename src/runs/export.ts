import type { Knowledge } from '../agent/insight/knowledge.js';
import type { Description, Observation } from '../agent/world.js';
import { InputError } from '../logic/input-error.js';
import { spelledOut } from '../planning/context.js';
import { editionOf } from '../views/insight/edition.js';
import { pddlOf, type Exported } from '../views/pddl/domain.js';
import { shapesIn } from '../views/pddl/functions.js';
import type { PddlOptions } from '../views/pddl/rules.js';
import { parseJson } from '../worlds/json.js';
import type { Declarations, PddlDescription } from '../worlds/pddl/pddl-world.js';
import { recordedExchanges, recordedLines } from './experience.js';
import { drawingOn, recall, type RecallOptions } from './recall.js';
import { RunFolder } from './run-folder.js';

/** Enough to tell which predicates are functions. */
const MOST_OBSERVATIONS = 5000;

/** The laws of a run as a PDDL domain. If the world was PDDL, its problems fit the result as they are. */
export async function exportPddl(run: string, options: PddlOptions & RecallOptions = {}): Promise<Exported> {
  if (typeof run !== 'string') throw new InputError('exportPddl takes the folder of a saved run');
  const folder = new RunFolder(run);
  const { plan, knowledge, names, perception, findings } = await recall(run, options);
  if (!('theory' in knowledge)) {
    throw new InputError(`holds no laws to export: it was made by --method ${plan.method}`, { file: run });
  }
  const prior = perception.prior;
  const learned = (knowledge as Knowledge).theory;
  const actions = Object.entries(plan.description.actions).map(([name, { length }]) => `${name}/${length}`);
  const laws = spelledOut(learned.laws, actions);
  const edition = editionOf({ ...knowledge, theory: { ...learned, laws } }, prior, names);
  const theory = { ...edition, open: findings.audit?.open };
  const declarations = await folder.trying('experience.jsonl', async () => declarationsIn(folder));
  const shapes = shapesIn(plan.description, firstObservations(folder, plan.description));
  return drawingOn(run, async () => pddlOf(theory, prior, { declarations, shapes }, options));
}

function* firstObservations(folder: RunFolder, description: Description): Iterable<Observation> {
  let count = 0;
  for (const { observation } of recordedExchanges(folder.experienceFile, description)) {
    if (++count > MOST_OBSERVATIONS) return;
    yield observation;
  }
}

/** They are in the world's own description, which is the first line of the record. */
function declarationsIn(folder: RunFolder): Declarations | undefined {
  const [first] = recordedLines(folder.experienceFile);
  return first && (parseJson(first.text) as Partial<PddlDescription>).pddl;
}
