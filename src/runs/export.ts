import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Knowledge } from '../agent/insight/knowledge.js';
import { priorKnowledgeOf } from '../agent/prior-knowledge.js';
import { InputError } from '../logic/input-error.js';
import { nameOf } from '../logic/term.js';
import { editionOf } from '../views/insight/edition.js';
import { pddlOf, type PddlOptions } from '../views/pddl/domain.js';
import { listed } from '../views/words.js';
import type { Declarations, PddlDescription } from '../worlds/pddl/pddl-world.js';
import { RunFolder } from './run-folder.js';

export interface Exported {
  /** The text of a PDDL domain. */
  readonly domain: string;
  /** How many actions it has. */
  readonly actions: number;
  /** Where it says less than the theory, a sentence each. */
  readonly notes: readonly string[];
}

/** The laws of a run as a PDDL domain. If the world was PDDL, its problems fit the result as they are. */
export async function exportPddl(run: string, options: PddlOptions = {}): Promise<Exported> {
  const folder = new RunFolder(run);
  const { plan, knowledge } = folder.readLearned();
  if (!('theory' in knowledge)) {
    throw new InputError(`holds no laws to export: it was made by --method ${plan.method}`, { file: run });
  }
  const prior = await priorKnowledgeOf(plan.description);
  const theory = editionOf(knowledge as Knowledge, prior, folder.readNames());
  const known = new Set(theory.laws.map(({ action }) => nameOf(action)));
  const unknown = Object.keys(plan.description.actions).filter((action) => !known.has(action));
  const remembered = theory.concepts.filter(({ origin }) => origin === 'history').map(({ name }) => name);
  const notes = [
    unknown.length > 0 && `the run learned no effect of ${listed(unknown, 'or')}, so the domain has no such action`,
    theory.laws.some(({ chance }) => chance) && 'laws with chances are written as their likeliest outcome',
    remembered.length > 0 &&
      `a problem must state the facts of ${listed(remembered)}, which the agent knows from history`,
  ].filter((note) => note !== false);
  return { domain: pddlOf(theory, prior, await declarationsIn(folder), options), actions: known.size, notes };
}

/** They are in the world's own description, which is the first line of the record. */
async function declarationsIn({ experienceFile: file }: RunFolder): Promise<Declarations | undefined> {
  const input = createReadStream(file);
  try {
    for await (const line of createInterface({ input })) return (JSON.parse(line) as Partial<PddlDescription>).pddl;
    return undefined;
  } catch (error) {
    throw new InputError(`its first line cannot be read: ${(error as Error).message}`, { file });
  } finally {
    input.destroy();
  }
}
