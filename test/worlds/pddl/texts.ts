import { PddlWorld } from '../../../src/worlds/pddl/pddl-world.js';
import { readDomain, readProblem } from '../../../src/worlds/pddl/reader.js';
import { readDefinitions } from '../../../src/worlds/pddl/syntax.js';

/** A domain and then its problems. */
export function read(text: string) {
  const [first, ...rest] = readDefinitions(text, 'f');
  const domain = readDomain(first);
  return { domain, problems: rest.map((each) => readProblem(each, domain)) };
}

export function worldOf(text: string) {
  const { domain, problems } = read(text);
  return new PddlWorld(domain, problems);
}
