// Names for what the rule learner invents, from the shape of the definition.
import { termKey } from '../../../logic/canonical.js';
import { argsOf, nameOf, variablesOf, type Clause } from '../../../logic/term.js';
import { isSelf, wordsFor } from '../vocabulary.js';

export interface Wording {
  readonly words: readonly string[];
  /** Whether the words read right only with the arguments reversed. */
  readonly backwards?: boolean;
}

/** One thing that steps on reaches something. Two that step together are level, or one of them is higher. */
export function wordingOf(clauses: readonly Clause[]): Wording {
  const onward = clauses.find(({ body }) => body.some(isSelf));
  const ends = clauses.filter(({ body }) => !body.some(isSelf)).flatMap(({ body }) => body);
  const endWords = [...new Set(ends.flatMap(wordsFor))];
  if (!onward) return { words: [endWords.join(clauses.length > 1 ? '_or_' : '_')] };
  const steps = onward.body.filter((goal) => !isSelf(goal));
  const ways = [...new Set(steps.flatMap(wordsFor))];
  const moved = argsOf(onward.body.find(isSelf)!).filter((arg, i) => termKey(arg) !== termKey(argsOf(onward.head)[i]));
  if (moved.length < 2) {
    const aims = ends.map(wordsFor).map((words) => (words[0] === 'not' && ways.includes(words[1]) ? ['end'] : words));
    return { words: ['reaches', ...new Set(aims.flat().filter((word) => !ways.includes(word))), 'by', ...ways] };
  }
  const goingOn = variablesOf(ends.filter((goal) => nameOf(goal) === nameOf(steps[0])));
  const [first, second] = argsOf(clauses[0].head).map((arg) =>
    [...variablesOf([arg])].some((name) => goingOn.has(name)),
  );
  return first === second
    ? { words: ['level', 'by', ...ways] }
    : { words: ['higher', 'by', ...ways], backwards: second };
}
