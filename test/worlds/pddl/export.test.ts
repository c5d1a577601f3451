import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { priorKnowledgeOf } from '../../../src/agent/prior-knowledge.js';
import { act } from '../../../src/runs/act.js';
import { discover } from '../../../src/runs/discover.js';
import { exportPddl } from '../../../src/runs/export.js';
import { pddlOf } from '../../../src/views/pddl/domain.js';
import { Episode } from '../../../src/worlds/pddl/episode.js';
import { readDomain, readProblem } from '../../../src/worlds/pddl/reader.js';
import { headOf, isWord, readDefinitions, typedList } from '../../../src/worlds/pddl/syntax.js';
import { scratch } from '../../command.js';
import { bodies, DEFINITIONS, factSets, modelled, OBJECTS, STORED } from '../../planning/worlds.js';

const EXAMPLE = fileURLToPath(new URL('../../../examples/pddl', import.meta.url));

/** PDDL's own meaning of an exported domain, with quantifiers and derived predicates. `objects` is by type. */
function interpreted(text, objects) {
  const { sections } = readDefinitions(text)[0];
  const bindings = (list, outer) =>
    typedList(list).reduce(
      (all, { name, types }) =>
        all.flatMap((each) => objects(types[0].word).map((it) => ({ ...each, [name.word]: it }))),
      [outer],
    );
  const ground = (items, binding) => items.map(({ word }) => binding[word] ?? word).join(' ');
  const holds = ({ items }, binding, facts, open = []) => {
    const [{ word }, ...parts] = items;
    const inner = (part, own = binding) => holds(part, own, facts, open);
    if (word === 'and') return parts.every((part) => inner(part));
    if (word === 'or') return parts.some((part) => inner(part));
    if (word === 'not') return !inner(parts[0]);
    if (word === 'exists') return bindings(parts[0].items, binding).some((own) => inner(parts[1], own));
    const fact = ground(items, binding);
    const args = fact.split(' ').slice(1);
    if (word === '=') return args[0] === args[1];
    const derives = ({ items: [, head, body] }) => {
      const own = Object.fromEntries(typedList(head.items.slice(1)).map(({ name }, i) => [name.word, args[i]]));
      return headOf(head) === word && !open.includes(fact) && holds(body, own, facts, [...open, fact]);
    };
    return facts.has(fact) || sections.filter((each) => headOf(each) === ':derived').some(derives);
  };
  const changes = ({ items }, binding, facts) => {
    const [{ word }, ...parts] = items;
    if (word === 'and') return parts.flatMap((part) => changes(part, binding, facts));
    if (word === 'forall') return bindings(parts[0].items, binding).flatMap((own) => changes(parts[1], own, facts));
    if (word === 'when') return holds(parts[0], binding, facts) ? changes(parts[1], binding, facts) : [];
    return [word === 'not' ? `-${ground(parts[0].items, binding)}` : ground(items, binding)];
  };
  return (facts, [name, ...args]) => {
    const [, , , parameters, , precondition, , effect] = sections.find(
      ({ items }) => isWord(items[1]) && items[1].word === name,
    ).items;
    const binding = Object.fromEntries(typedList(parameters.items).map((each, i) => [each.name.word, args[i]]));
    const made = holds(precondition, binding, facts) ? changes(effect, binding, facts) : [];
    return new Set([
      ...[...facts].filter((fact) => !made.includes(`-${fact}`)),
      ...made.filter((fact) => fact[0] !== '-'),
    ]);
  };
}

describe('an exported domain', async () => {
  const sorts = { thing: ['t'], link: ['t', 't'], on: ['t', 't'], lit: ['t'], power: [] };
  const prior = await priorKnowledgeOf({ protocol: 1, name: 'My World', predicates: sorts, actions: { act: ['t'] } });
  const theoryOf = ({ laws, definitions }) => ({
    laws,
    concepts: ['above', 'free', 'odd'].map((name) => ({
      name,
      origin: 'shared',
      sorts: name === 'above' ? ['t', 't'] : ['t'],
      clauses: definitions.filter(({ head }) => head.name === name),
    })),
  });

  it('means what the laws mean, with invented predicates derived or unfolded', () => {
    const law = bodies(['X']).map(
      ({ text, bound }) => `law(act(X), [on(${bound.at(-1)}, X)], [lit(${bound.at(-1)})]) :- ${text}.`,
    );
    fc.assert(
      fc.property(fc.array(law, { minLength: 1, maxLength: 2 }), factSets, fc.boolean(), (laws, facts, unfold) => {
        const { simulator, situation, atoms, shown } = modelled(STORED, laws.join('\n') + DEFINITIONS);
        const words = (state) => new Set(state.atoms().map((atom) => shown([atom]).replace(/[(,)]/g, ' ').trim()));
        const next = interpreted(pddlOf(theoryOf(simulator.model), prior, undefined, { unfold }), () => OBJECTS);
        const { state } = situation(facts);
        for (const object of OBJECTS) {
          expect(next(words(state), ['act', object])).toEqual(
            words(simulator.next(state, atoms(`act(${object}).`)[0])),
          );
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('is refused where a law computes', () => {
    const { simulator } = modelled(STORED, 'law(act(X), [lit(Y)], []) :- succ(X, Y).');
    expect(() => pddlOf(theoryOf(simulator.model), prior)).toThrow(/the action act\/1 .* uses succ\/2/);
  });

  it('does what the hidden operators do, once the agent has learned them', async () => {
    const out = join(scratch(), 'run');
    await discover({ pddl: [EXAMPLE] }, { out, seed: 1 });
    expect(await act(out, { pddl: [EXAMPLE] }, { episodes: 2 })).toMatchObject({ solved: 2 });

    const [domain, problem] = ['domain', 'town'].map(
      (name) => readDefinitions(readFileSync(join(EXAMPLE, `${name}.pddl`), 'utf8'))[0],
    );
    const truth = readDomain(domain);
    const episode = new Episode(truth, readProblem(problem, truth));
    const next = interpreted((await exportPddl(out)).domain, (type) => episode.objects.get(type));
    const choices = ({ name, parameters }) =>
      fc.tuple(fc.constant(name), ...parameters.map(({ type }) => fc.constantFrom(...episode.objects.get(type))));
    const done = new Set();
    for (const action of fc.sample(fc.oneof(...truth.operators.map(choices)), { seed: 1, numRuns: 1500 })) {
      const expected = next(episode.facts, action);
      if (episode.act(action[0], action.slice(1))) done.add(action[0]);
      expect(expected).toEqual(episode.facts);
    }
    expect(done.size).toBe(truth.operators.length);
  });
});
