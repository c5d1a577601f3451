// The Graph Modelling Language: keys with values, and lists of them in square brackets.
import { InputError } from '../../logic/input-error.js';
import { quote } from '../../logic/text.js';
import type { Dataset } from '../graph.js';
import { datasetOf, type AttributedGraph, type Attributes } from './attributed.js';
import type { ReadOptions } from './builder.js';

const ENTITIES: Partial<Attributes> = { amp: '&', quot: '"', lt: '<', gt: '>', apos: "'" };

interface List {
  readonly key: string;
  readonly line: number;
  readonly values: Map<string, string>;
  readonly lists: List[];
}

export function readGml(text: string, options: ReadOptions = {}): Dataset {
  const fail = (line: number, cause: string): never => {
    throw new InputError(cause, { file: options.file, line });
  };
  const under = ({ lists }: List, key: string): List[] => lists.filter((list) => list.key === key);
  const needed = ({ key, line, values }: List, name: string): string =>
    values.get(name) ?? fail(line, `the ${key} has no ${name}`);
  const attributesOf = ({ values }: List): Attributes =>
    Object.fromEntries(
      [...values].filter(([name, value]) => value !== '' && !['id', 'key', 'source', 'target'].includes(name)),
    );
  const graphs = under(listsIn(text, fail), 'graph').map((graph): AttributedGraph => ({
    line: graph.line,
    vertices: under(graph, 'node').map((node) => ({
      id: needed(node, 'id'),
      attributes: attributesOf(node),
      line: node.line,
    })),
    edges: under(graph, 'edge').map((edge) => ({
      from: needed(edge, 'source'),
      to: needed(edge, 'target'),
      directed: graph.values.get('directed') === '1' && !options.undirected,
      attributes: attributesOf(edge),
      line: edge.line,
    })),
  }));
  return datasetOf(graphs, options);
}

function listsIn(text: string, fail: (line: number, cause: string) => never): List {
  const open: List[] = [{ key: '', line: 1, values: new Map(), lists: [] }];
  let line = 1;
  let key: string | undefined;
  for (const [token] of text.matchAll(/\r\n?|\n|#[^\r\n]*|"[^"]*"?|[[\]]|[^\s[\]"]+/g)) {
    if (/^[\r\n#]/.test(token)) line += Number(token[0] !== '#');
    else if (key === undefined) {
      if (token === ']' && open.length > 1) open.pop();
      else key = /^[a-z_]/i.test(token) ? token : fail(line, `expected a key, but found ${quote(token)}`);
    } else {
      if (token === '[') open.at(-1)!.lists.push(open[open.push({ key, line, values: new Map(), lists: [] }) - 1]);
      else if (token === ']') fail(line, `${quote(key)} has no value`);
      else if (token[0] === '"' && !/.+"$/s.test(token)) fail(line, 'a quotation mark is not closed');
      else open.at(-1)!.values.set(key, token[0] === '"' ? unescaped(token.slice(1, -1)) : token);
      line += token.match(/\r\n?|\n/g)?.length ?? 0;
      key = undefined;
    }
  }
  if (open.length > 1) fail(open.at(-1)!.line, 'a bracket is not closed');
  return key === undefined ? open[0] : fail(line, `${quote(key)} has no value`);
}

function unescaped(text: string): string {
  return text.replaceAll(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi, (whole, code?: string, name?: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : Object.hasOwn(ENTITIES, name!) ? ENTITIES[name!]! : whole,
  );
}
