import { priorKnowledgeOf } from '../agent/prior-knowledge.js';
import { InputError } from '../logic/input-error.js';
import type { Statement } from '../views/statement.js';
import type { RunFolder } from './run-folder.js';

/** An atom that needs no quotes, so it reads the same in a clause and in a sentence. */
const NAME = /^[a-z]\w{0,79}$/;

/** Writes the user's name for a concept into names.json. `theory` holds the concepts as they are called now. */
export async function renameConcept(
  folder: RunFolder,
  theory: readonly Statement[],
  key: string,
  name: string,
): Promise<void> {
  const concepts = theory.flatMap(({ concept }) => concept ?? []);
  const concept = concepts.find((each) => each.key === key);
  if (!concept) throw new InputError('the theory no longer has this concept');
  if (!NAME.test(name)) {
    throw new InputError('a name starts with a small letter, and has at most 80 letters, digits and underscores');
  }
  const names = folder.readNames();
  const ofOthers = [
    ...concepts.flatMap((each) => (each === concept ? [] : [each.key, each.name])),
    ...Object.entries(names).flatMap(([other, given]) => (other === key ? [] : given)),
  ];
  if (ofOthers.includes(name)) throw new InputError(`another concept is or was called ${name}`);
  const { vocabulary } = await priorKnowledgeOf(folder.readPlan().description);
  if (vocabulary.names.fresh(name, concept.arity) !== name) {
    throw new InputError(`the name ${name} belongs to the world, to Prolog or to the theory itself`);
  }
  folder.writeNames({ ...names, [key]: name });
}
