import { kindOf } from '../../agent/vocabulary.js';
import type { Description, Fact, Observation } from '../../agent/world.js';
import { parseJson } from '../json.js';
import { tuplesIn } from '../protocol.js';

const FACTS = /"reply": ?\{"facts": ?\[\[/;
/** V8 hashes a longer string by its length alone. */
const MOST_CHARACTERS = 16_000;
const MOST_LISTS = 2000;

/** Most of a long log is lists of facts that it has held before. Each is parsed and checked once, and then shared. */
export class FactLists {
  private readonly known = new Map<string, readonly Fact[]>();

  private readonly hasVectors: boolean;

  constructor(private readonly description: Description) {
    this.hasVectors = Object.values(description.predicates).some((types) => types.map(kindOf).includes('vector'));
  }

  /** Gives what `check` makes of the line's JSON. */
  read<T extends { observation: Observation }>(line: string, check: (value: unknown) => T): T {
    // With a vector, the first pair of closing brackets does not end the list.
    const match = this.hasVectors ? null : FACTS.exec(line);
    const start = match ? match.index + match[0].length - 2 : 0;
    const end = match ? line.indexOf(']]', start) + 2 : 0;
    const facts = end > start ? this.listIn(line.slice(start, end)) : undefined;
    if (!facts) return check(parseJson(line));
    const rest = check(parseJson(`${line.slice(0, start)}[]${line.slice(end)}`));
    return { ...rest, observation: { ...rest.observation, facts } };
  }

  /** Nothing, unless the text is a whole list of sound facts. A name may hold the brackets that it was cut at. */
  private listIn(text: string): readonly Fact[] | undefined {
    let facts = text.length > MOST_CHARACTERS ? undefined : this.known.get(text);
    if (facts) return facts;
    try {
      facts = tuplesIn('facts', parseJson(text), 'predicates', this.description);
    } catch {
      return undefined;
    }
    if (this.known.size === MOST_LISTS) this.known.clear();
    if (text.length <= MOST_CHARACTERS) this.known.set(text, facts);
    return facts;
  }
}
