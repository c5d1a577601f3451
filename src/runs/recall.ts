// A saved run's findings, from its knowledge alone: no world, and no replay.
import { Perception } from '../agent/perception.js';
import { priorKnowledgeOf } from '../agent/prior-knowledge.js';
import type { Renaming } from '../views/statement.js';
import { methodNamed } from './methods/index.js';
import type { Findings, Learned } from './methods/method.js';
import { learnedIn, RunFolder } from './run-folder.js';

/** A folder's concepts have the names that its names.json gives them. */
export async function recall(run: string | Learned): Promise<Findings> {
  const learned = learnedIn(run);
  const perception = new Perception(await priorKnowledgeOf(learned.plan.description));
  return methodNamed(learned.plan.method).recall(learned, perception, renamingIn(run));
}

export function renamingIn(run: string | Learned): Renaming {
  return typeof run === 'string' ? new RunFolder(run).readNames() : {};
}

/** Brings theory.pl and summary.json into line with names.json. */
export async function rewriteTheory(path: string): Promise<void> {
  const [folder, { theory, counts }] = [new RunFolder(path), await recall(path)];
  const summary = { ...folder.readSummary(), insights: counts.insights };
  folder.writeResults({ 'theory.pl': theory, 'summary.json': `${JSON.stringify(summary, undefined, 2)}\n` });
}
