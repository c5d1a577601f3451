// The theory as graphs: one concept's subgraph, and the hierarchy of them all.
import { negatedIn } from '../../../logic/goals.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import { argsOf, isCompound, isGround, isVariable, nameOf, variablesOf } from '../../../logic/term.js';
import type { Clause, Literal } from '../../../logic/term.js';
import type { Statement } from '../../statement.js';
import type { DiagramEdge, DiagramNode, Drawing } from '../diagram.js';
import type { Glossary } from './glossary.js';

/** A node for each variable, which lists what holds of it alone, and an edge for each goal that relates two. */
export function subgraphOf({ head, body }: Clause, glossary: Glossary): Drawing {
  const details = new Map([...variablesOf([head])].map((name): [string, string[]] => [name, []]));
  const edges: DiagramEdge[] = [];
  const add = (goal: Literal, prefix: string, isDenied = false): void => {
    const [time, inner] = argsOf(goal);
    const denied = negatedIn(goal);
    if (denied) return denied.forEach((each) => add(each, denied.length === 1 ? `${prefix}not ` : prefix, true));
    // A goal about a remembered moment, such as seen(T, Fact).
    if (inner && isVariable(time) && isCompound(inner)) {
      if (nameOf(goal) !== 'is') add(inner, `${prefix}${nameOf(goal) === 'did' ? 'did ' : `${time.name}: `}`, isDenied);
      return;
    }
    // A blank is a node only where nothing else would say what the goal is about.
    const all = [...variablesOf([goal])];
    const named = all.filter((name) => !name.startsWith('_'));
    const [first, ...others] = named.length > 1 || (named.length > 0 && all.length < argsOf(goal).length) ? named : all;
    if (first === undefined || (nameOf(goal) === 'did' && others.length === 0)) return;
    const concept = glossary.named(nameOf(goal));
    const constants = argsOf(goal).filter((arg) => !isVariable(arg) && isGround(arg));
    const label = [prefix + (concept ? glossary.nameOf(concept) : nameOf(goal)), ...constants.map(printTerm)].join(' ');
    for (const name of [first, ...others]) details.set(name, details.get(name) ?? []);
    if (others.length === 0) details.get(first)!.push(isDenied && !prefix.includes('not ') ? `(${label})` : label);
    for (const to of others) edges.push({ from: first, to, label, tone: isDenied ? 'denied' : undefined });
  };
  for (const goal of body) add(goal, '');
  const parameters = variablesOf([head]);
  const nodes = [...details].map(([id, lines]): DiagramNode => ({
    id,
    label: id.startsWith('_') ? 'anything' : id,
    details: lines,
    tone: parameters.has(id) ? 'concept' : undefined,
  }));
  return { nodes, edges };
}

export function deniesPattern({ body }: Clause): boolean {
  return body.some((goal) => (negatedIn(goal)?.length ?? 0) > 1);
}

/** Each concept, with an arrow to each concept and to the laws of each action that are built on it. */
export function hierarchyOf(glossary: Glossary): Drawing {
  const nodes = new Map<string, DiagramNode>();
  const edges = new Map<string, DiagramEdge>();
  const nodeOf = (statement: Statement): DiagramNode => {
    const concept = glossary.find(statement.concept?.key);
    if (concept) return { id: concept.concept.key, label: glossary.nameOf(concept), tone: 'concept' };
    const [action = ''] = argsOf(glossary.clausesOf(statement)[0].head);
    const label = statement.kind === 'law' && !isVariable(action) ? `laws of ${nameOf(action as Literal)}` : 'rewards';
    return { id: ` ${label}`, label, tone: 'plain' };
  };
  for (const statement of glossary.statements.filter(({ kind }) => kind !== 'state' && kind !== 'skill')) {
    const used = glossary.usedBy(statement);
    if (!statement.concept && used.length === 0) continue;
    const node = nodeOf(statement);
    nodes.set(node.id, node);
    for (const { concept } of used) edges.set(`${concept.key} ${node.id}`, { from: concept.key, to: node.id });
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}
