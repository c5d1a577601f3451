// A name's part of speech can only be guessed from its spelling. These are the guesses that are safe.
export type Mood = 'so' | 'not' | 'no longer';

export const BE = { so: 'is', not: 'is not', 'no longer': 'is no longer' };
export const HAVE = { so: 'has', not: 'does not have', 'no longer': 'no longer has' };
export const HOLD = { so: 'holds', not: 'does not hold', 'no longer': 'no longer holds' };
const CAN = { so: 'can', not: 'cannot', 'no longer': 'can no longer' };

const either = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;
const PREPOSITIONS = either(`
  on in at of to by with from than above below under over near behind before beside inside within`);
/** Common words for a state, whose ending does not show it. */
const STATES = either(`
  aboard alive asleep awake bad beyond big blue broken burnt busy clean clear cold cool dark dead dirty done down dry
  dusty empty fallen fast free fresh frozen full gone good green happy heavy held here hidden high hot hungry idle inside
  large light lit live long loose lost low met new off old on open out outside present raw ready red ripe safe seen sharp
  short shut slow small sold spent still stuck taken tall tight up upright warm wet worn`);
const ADJECTIVE = new RegExp(`^(?:(?:un)?${STATES}|\\p{L}{2,}(?:[^\\P{L}e]ed|able|ible|ful|ous|less|tive|ile))$`, 'u');
/** With one argument, that is what the agent holds or faces, not who does so. */
const OF_THE_AGENT = new RegExp(`^${either('at near holding facing carrying grasping gripping grabbing wearing')}$`);
const PARTICIPLE = /^\p{L}*[aeiouy]\p{L}*ing$/u;
/** Less the endings of plural nouns. */
const VERB = /^(?!(?!covers|powers)\p{L}*(?:er|or|ion|ment)s(?: |$))(\p{L}{2,}[^\P{L}suia])s(?= |$)/u;

export const PLAIN = /^\p{L}[\p{L}\p{N}_ -]*$/u;
export const PREPOSITION = new RegExp(`(?:^|[ _-])${PREPOSITIONS}$`);

export function wordsOf(name: string): string | undefined {
  return PLAIN.test(name) ? name.replaceAll(/[_-]/g, ' ') : undefined;
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
}

/** A fact with no argument: `can full` is "the can is full", and `hot` is "it is hot". */
export function stateOfAffairs(words: string, mood: Mood): string | undefined {
  const [, noun, state] = /^(?:is |(?!(?:no|not|has|all|any|get|set) )(\p{L}+) (?:is )?)?(\p{L}+)$/u.exec(words) ?? [];
  return state && isState(state) ? `${noun ? `the ${noun}` : 'it'} ${BE[mood]} ${state}` : undefined;
}

/** Who a fact with one argument is really about: `holding` is about the agent, and `robot at` about the robot. */
export function hiddenSubject(words: string): { subject: string; relation: string } | undefined {
  if (OF_THE_AGENT.test(words)) return { subject: 'the agent', relation: words };
  const [, noun, relation] = /^(\p{L}+) (at|in)$/u.exec(words) ?? [];
  return noun && noun !== 'is' && !isState(noun) && !VERB.test(noun) ? { subject: `the ${noun}`, relation } : undefined;
}

/** What follows the subject of a fact with one argument. */
export function property(words: string, mood: Mood): string | undefined {
  const [first, ...rest] = words.split(' ');
  const modal = new Map([['is', BE], ['has', HAVE], ['can', CAN]]).get(first); // prettier-ignore
  if (modal && rest.length > 0) return `${modal[mood]} ${rest.join(' ')}`;
  if (first === 'not' && rest.length === 1) return mood === 'so' ? property(rest[0], 'not') : undefined;
  // `at home` has its subject in brackets, and `at robby` its place.
  const isSaid = rest.length > 0 ? PREPOSITION.test(first) && first !== 'at' : isState(first);
  return isSaid ? `${BE[mood]} ${words}` : undefined;
}

/** What stands between the two arguments of a fact. */
export function relation(words: string, mood: Mood): string | undefined {
  if (/^(?:is|has|can) /.test(words)) return property(words, mood);
  const [verb, stem] = VERB.exec(words) ?? [];
  if (verb) {
    const plain = stem.replace(/(?<=\p{L}{2})ie$/u, 'y').replace(/(?<=ss|sh|ch|x|o)e$/, '');
    return { so: words, not: `does not ${words.replace(verb, plain)}`, 'no longer': `no longer ${words}` }[mood];
  }
  const [first] = words.split(' ');
  // `left of` and `tied to` follow "is", and `lift at` does not.
  const isLinked = PREPOSITION.test(first) || isState(first) || / (?:of|to|than)$/.test(words);
  return (PREPOSITION.test(words) && isLinked) || PARTICIPLE.test(words) ? `${BE[mood]} ${words}` : undefined;
}

function isState(word: string): boolean {
  return ADJECTIVE.test(word) || PARTICIPLE.test(word);
}
