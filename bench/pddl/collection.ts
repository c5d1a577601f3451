// A folder for each domain, as in downward-benchmarks.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { cheapest, grouped } from '../../src/logic/collections.js';

export interface Files {
  readonly domain: string;
  /** The smallest first. */
  readonly problems: readonly string[];
}

export function foldersIn(benchmarks: string): string[] {
  const holdsPddl = (name: string): boolean =>
    readdirSync(join(benchmarks, name)).some((file) => file.endsWith('.pddl'));
  return readdirSync(benchmarks, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() && holdsPddl(entry.name) ? entry.name : []))
    .sort();
}

/** Of a domain that several competitions used, the folder with the smallest problem. */
export function familiesIn(benchmarks: string): string[] {
  const families = grouped(foldersIn(benchmarks), (name) => name.replace(/-(opt|sat|agl|mco)?\d\d.*/, ''));
  const leastSize = (name: string): number => statSync(filesIn(join(benchmarks, name))[0].problems[0]).size;
  return [...families.values()].map((names) => cheapest(names, leastSize));
}

/** Some folders have a domain for each problem. The first has the smallest problem. */
export function filesIn(folder: string): Files[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.pddl'));
  const sizeOf = (name: string): number => statSync(join(folder, name)).size;
  const problems = names.filter((name) => !name.includes('domain')).sort((a, b) => sizeOf(a) - sizeOf(b));
  const domainOf = (problem: string): string =>
    [
      problem.replace('.pddl', '-domain.pddl'),
      `${problem.slice(0, 3)}-domain.pddl`,
      `domain_${problem}`,
      `domain-${problem}`,
    ].find((name) => names.includes(name)) ?? 'domain.pddl';
  return [...grouped(problems, domainOf)].map(([domain, own]) => ({
    domain: join(folder, domain),
    problems: own.map((name) => join(folder, name)),
  }));
}
