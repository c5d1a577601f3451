import { headOf, isWord, readDefinitions, typedList } from '../../../src/worlds/pddl/syntax.js';

/** Every way in which an action of a PDDL or PPDDL domain may go, as facts that are added and deleted. */
export function waysIn(
  domain: string,
  objects: (type: string) => string[],
  facts: string[][],
  [name, ...args]: string[],
) {
  const { sections } = readDefinitions(domain)[0];
  const state = new Set(facts.map(String));
  const bind = (list, values) => Object.fromEntries(typedList(list).map((each, i) => [each.name.word, values[i]]));
  const every = (list, outer) =>
    typedList(list.items).reduce(
      (all, each) =>
        all.flatMap((some) => objects(each.types[0].word).map((it) => ({ ...some, [each.name.word]: it }))),
      [outer],
    );
  const atom = ({ items }, binding) => items.map(({ word }) => binding[word] ?? word);

  function holds(formula, binding, proving: string[] = []) {
    const [first, ...parts] = formula.items;
    const here = (part) => holds(part, binding, proving);
    if (!first || first.word === 'and') return parts.every(here);
    if (first.word === 'or') return parts.some(here);
    if (first.word === 'not') return !here(parts[0]);
    if (first.word === 'exists') return every(parts[0], binding).some((own) => holds(parts[1], own, proving));
    if (first.word === 'forall') return every(parts[0], binding).every((own) => holds(parts[1], own, proving));
    if (first.word === 'imply') return !here(parts[0]) || here(parts[1]);
    const [predicate, ...values] = atom(formula, binding);
    const key = String([predicate, ...values]);
    if (predicate === '=') return values[0] === values[1];
    if (state.has(key) || proving.includes(key)) return state.has(key);
    return sections
      .filter((section) => headOf(section) === ':derived' && headOf(section.items[1]) === predicate)
      .some(({ items: [, head, body] }) => holds(body, bind(head.items.slice(1), values), [...proving, key]));
  }

  const nothing = { probability: 1, added: [], deleted: [] };
  const together = (lists) =>
    lists.reduce(
      (all, list) =>
        all.flatMap((a) =>
          list.map((b) => ({
            probability: a.probability * b.probability,
            added: [...a.added, ...b.added],
            deleted: [...a.deleted, ...b.deleted],
          })),
        ),
      [nothing],
    );
  function ways(effect, binding) {
    const [first, ...parts] = effect.items;
    if (!first || first.word === 'and') return together(parts.map((part) => ways(part, binding)));
    if (first.word === 'forall') return together(every(parts[0], binding).map((own) => ways(parts[1], own)));
    if (first.word === 'when') return holds(parts[0], binding) ? ways(parts[1], binding) : [nothing];
    if (first.word === 'not') return [{ ...nothing, deleted: [atom(parts[0], binding)] }];
    if (first.word !== 'probabilistic') return [{ ...nothing, added: [atom(effect, binding)] }];
    const drawn = parts.flatMap((part, i) =>
      i % 2 ? together([[{ ...nothing, probability: Number(parts[i - 1].word) }], ways(part, binding)]) : [],
    );
    return [...drawn, { ...nothing, probability: drawn.reduce((rest, way) => rest - way.probability, 1) }];
  }

  const action = sections.find(({ items }) => items[0].word === ':action' && items[1].word === name);
  if (!action) return [nothing];
  const part = (key) =>
    action.items.find((_, i) => i > 0 && isWord(action.items[i - 1]) && action.items[i - 1].word === key);
  const binding = bind(part(':parameters').items, args);
  return holds(part(':precondition') ?? { items: [] }, binding) ? ways(part(':effect'), binding) : [nothing];
}
