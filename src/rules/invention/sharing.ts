import { addNew } from '../../logic/collections.js';
import { bitsIn, fullMask, has, maskOf } from '../../logic/mask.js';
import { embeddings, type Embedding } from '../space/embedding.js';
import { bodyHash, programHash } from '../space/hash.js';
import { ruleFor, targetFor, type Problem } from '../space/problem.js';
import {
  callsTarget,
  compacted,
  inputsOf,
  modeOf,
  renamed,
  typesOf,
  variablesIn,
  variablesOf,
  type Atom,
  type Rule,
} from '../space/rule.js';

/** A place where a pattern lies in a program. */
interface Use extends Embedding {
  readonly rule: Rule;
}

/** Longer bodies have too many parts to try. */
const MAX_BODY = 10;

/**
 * Ways to shorten a program by naming what its clauses share, the greatest saving first. Either the shared literals
 * become a predicate, or they stay in one clause and the alternatives that follow them become one.
 */
export function sharings(rules: readonly Rule[], problem: Problem): (() => Rule[] | undefined)[] {
  const found: { saving: number; rewrite: () => Rule[] | undefined }[] = [];
  const seen = new Set<number>();

  for (const rule of rules.filter(({ body }) => body.length <= MAX_BODY)) {
    const { head, body } = rule;
    for (let subset = 1; subset <= fullMask(body.length); subset++) {
      const pattern = body.filter((_, i) => has(subset, i));
      problem.meter.add(10 * pattern.length * rules.length);
      if (pattern.length < 2) continue;
      if (isMovable(pattern) && isConnected(pattern) && addNew(seen, bodyHash(pattern, 0))) {
        const uses = rules.flatMap((other) =>
          disjoint(embeddings(pattern, other.body)).map((place) => ({ ...place, rule: other })),
        );
        found.push({
          saving: uses.length * (pattern.length - 1) - pattern.length - 1,
          rewrite: () => extract(pattern, uses, rules, problem),
        });
      }
      if (addNew(seen, programHash([{ head, body: pattern }]))) {
        const uses = rules
          .filter((other) => other.head === head && other.body.length > pattern.length)
          .flatMap((other) =>
            embeddings(pattern, other.body, head.arity)
              .slice(0, 1)
              .map((place) => ({ ...place, rule: other })),
          )
          .filter((use) => isMovable(restOf(use)));
        found.push({
          saving: (uses.length - 1) * (pattern.length + 1) - uses.length - 1,
          rewrite: () => branch(pattern, uses, rules, problem),
        });
      }
    }
  }
  return found
    .filter(({ saving }) => saving > 0)
    .sort((a, b) => b.saving - a.saving)
    .map(({ rewrite }) => rewrite);
}

/** Replaces each use by a call to a new predicate whose body is the pattern. */
function extract(
  pattern: readonly Atom[],
  uses: readonly Use[],
  rules: readonly Rule[],
  problem: Problem,
): Rule[] | undefined {
  const seenOutside = (use: Use, variable: number): boolean =>
    has(variablesOf(restOf(use)) | fullMask(use.rule.head.arity), use.variables[variable]);
  const ports = bitsIn(variablesOf(pattern)).filter((variable) => uses.some((use) => seenOutside(use, variable)));
  const call = invent([pattern], ports, typesOf(pattern, []), problem);
  const rewritten = rules.map((rule) => {
    const own = uses.filter((use) => use.rule === rule);
    const body = rule.body.flatMap((atom, i) => {
      const use = own.find(({ matched }) => matched.includes(i));
      return !use
        ? [atom]
        : i === Math.min(...use.matched)
          ? [renamed(call, (variable) => use.variables[variable])]
          : [];
    });
    return own.length === 0 ? rule : ruleFor(targetFor(rule, problem), compacted(body, rule.head.arity));
  });
  return rewritten.every((rule) => rule !== undefined) ? rewritten : undefined;
}

/** Replaces the clauses by one, of the pattern and a call to a new predicate that has a clause for each remainder. */
function branch(
  pattern: readonly Atom[],
  uses: readonly Use[],
  rules: readonly Rule[],
  problem: Problem,
): Rule[] | undefined {
  const [{ rule: first }] = uses;
  const target = targetFor(first, problem);
  const known = variablesOf(pattern) | fullMask(first.head.arity);
  const rests = uses.map((use) => {
    const rename = (variable: number): number =>
      use.variables.includes(variable) ? use.variables.indexOf(variable) : variable + 32;
    return restOf(use).map((atom) => renamed(atom, rename));
  });
  const ports = bitsIn(known).filter((variable) =>
    rests.some((rest) => rest.some(({ args }) => args.includes(variable))),
  );
  const call = invent(rests, ports, typesOf(pattern, target.types), problem);
  const merged = ruleFor(target, compacted([...pattern, call], first.head.arity));
  return (
    merged && rules.flatMap((rule) => (rule === first ? [merged] : uses.some((use) => use.rule === rule) ? [] : [rule]))
  );
}

/** A call to a new predicate with those bodies. A port is an input unless every body binds it before it reads it. */
function invent(
  bodies: readonly (readonly Atom[])[],
  ports: number[],
  types: readonly string[],
  problem: Problem,
): Atom {
  const rename = (variable: number): number =>
    ports.includes(variable) ? ports.indexOf(variable) : variable + ports.length;
  const own = bodies.map((body) =>
    compacted(
      body.map((atom) => renamed(atom, rename)),
      ports.length,
    ),
  );
  const binds = (body: readonly Atom[], port: number): boolean => {
    const atom = body.find(({ args }) => args.includes(port));
    return atom !== undefined && !has(inputsOf(atom), port);
  };
  const predicate = problem.vocabulary.invent(ports.length, (head) => own.map((body) => ({ head, body })));
  const inputs = maskOf(ports, (_, port) => !own.every((body) => binds(body, port)));
  return {
    mode: modeOf(
      predicate,
      ports.map((port) => types[port]),
      { inputs },
    ),
    args: ports,
  };
}

const restOf = ({ rule, matched }: Use): Atom[] => rule.body.filter((_, i) => !matched.includes(i));
/** An invented predicate may not call a target, and a head's constants stay in the head. */
const isMovable = (atoms: readonly Atom[]): boolean =>
  atoms.every((atom) => !callsTarget(atom) && !atom.mode.headOnly && !atom.mode.predicate.isInline);

function isConnected(atoms: readonly Atom[]): boolean {
  let reached = variablesIn(atoms[0]);
  for (let round = 0; round < atoms.length; round++) {
    for (const atom of atoms) if (variablesIn(atom) & reached) reached |= variablesIn(atom);
  }
  return reached === variablesOf(atoms);
}

function disjoint(places: readonly Embedding[]): Embedding[] {
  const kept: Embedding[] = [];
  for (const place of places)
    if (!kept.some(({ matched }) => matched.some((i) => place.matched.includes(i)))) kept.push(place);
  return kept;
}
