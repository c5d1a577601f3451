// GraphML (http://graphml.graphdrawing.org) and GEXF (https://gexf.net).
import { SaxesParser } from 'saxes';
import { InputError } from '../../logic/input-error.js';
import type { Dataset } from '../graph.js';
import { datasetOf, type AttributedGraph, type Attributes } from './attributed.js';
import { directionOf, type ReadOptions } from './builder.js';

const MOST_DEPTH = 200;

interface Element {
  /** Without its prefix. */
  readonly name: string;
  readonly attributes: Partial<Attributes>;
  readonly children: Element[];
  readonly line: number;
  text: string;
}

export function readGraphml(text: string, options: ReadOptions = {}): Dataset {
  const { root, needed, fail } = documentOf(text, 'graphml', options.file);
  const keys = named(root, 'key');
  const byId = new Map(keys.map((key) => [key.attributes.id, key]));
  const nameOf = ({ attributes }: Element): string => attributes['attr.name'] ?? attributes.id ?? '';
  const defaultsFor = (part: string): string[][] =>
    keys
      .filter(({ attributes }) => [part, 'all'].includes(attributes.for ?? 'all'))
      .flatMap((key) => named(key, 'default').map((value) => [nameOf(key), value.text.trim()]));
  const defaults: Record<string, string[][]> = { node: defaultsFor('node'), edge: defaultsFor('edge') };
  const attributesOf = (element: Element): Attributes => {
    const own = named(element, 'data').flatMap((data) => {
      // yEd keeps the label within its drawing.
      const [drawn] = within(data, /^(Node|Edge)Label$/);
      if (drawn) return [['label', drawn.text.trim()]];
      const key = byId.get(data.attributes.key);
      return [[key ? nameOf(key) : needed(data, 'key'), data.text.trim()]];
    });
    return Object.fromEntries([...defaults[element.name], ...own].filter(([, value]) => value !== '')) as Attributes;
  };
  const graphs = named(root, 'graph').map((graph): AttributedGraph => {
    const [hyperedge] = within(graph, /^hyperedge$/);
    if (hyperedge) fail(hyperedge, 'hyperedges are not read');
    if (within(graph, /^graph$/).length > 0)
      options.notes?.push('Graphs within vertices are read as part of the whole.');
    return {
      line: graph.line,
      vertices: within(graph, /^node$/).map((node) => ({
        id: needed(node, 'id'),
        attributes: attributesOf(node),
        line: node.line,
      })),
      edges: within(graph, /^edge$/).map((edge) => ({
        from: needed(edge, 'source'),
        to: needed(edge, 'target'),
        directed: directionOf(
          edge.attributes.directed ?? (options.undirected ? 'no' : (graph.attributes.edgedefault ?? '')),
        ),
        attributes: attributesOf(edge),
        line: edge.line,
      })),
    };
  });
  return datasetOf(graphs, options);
}

export function readGexf(text: string, options: ReadOptions = {}): Dataset {
  const { root, needed } = documentOf(text, 'gexf', options.file);
  const graphs = named(root, 'graph').map((graph): AttributedGraph => {
    if (graph.attributes.mode === 'dynamic')
      options.notes?.push('Times are not read: every vertex and edge counts, with its last values.');
    const reader = (part: string): ((element: Element) => Attributes) => {
      const declared = named(graph, 'attributes')
        .filter(({ attributes }) => attributes.class === part)
        .flatMap((list) => named(list, 'attribute'));
      const titles = new Map(declared.map(({ attributes: { id, title } }) => [id, title ?? id]));
      const defaults = declared.flatMap((each) =>
        named(each, 'default').map((value) => [titles.get(each.attributes.id), value.text.trim()]),
      );
      return (element) => {
        const values = named(element, 'attvalues').flatMap((list) => named(list, 'attvalue'));
        const own = values.map(({ attributes: { for: key, id, value } }) => [
          titles.get(key ?? id) ?? key ?? id,
          value,
        ]);
        const builtIn = ['label', 'kind', 'weight'].map((name) => [name, element.attributes[name]]);
        return Object.fromEntries([...builtIn, ...defaults, ...own].filter(([, value]) => value)) as Attributes;
      };
    };
    const [ofNode, ofEdge] = [reader('node'), reader('edge')];
    const usual = options.undirected ? 'undirected' : graph.attributes.defaultedgetype;
    return {
      line: graph.line,
      vertices: within(graph, /^node$/).map((node) => ({
        id: needed(node, 'id'),
        attributes: ofNode(node),
        line: node.line,
      })),
      edges: within(graph, /^edge$/).map((edge) => ({
        from: needed(edge, 'source'),
        to: needed(edge, 'target'),
        // The format's default is undirected, and a mutual edge goes both ways.
        directed: (edge.attributes.type ?? usual) === 'directed',
        attributes: ofEdge(edge),
        line: edge.line,
      })),
    };
  });
  return datasetOf(graphs, options);
}

const named = ({ children }: Element, name: string): Element[] => children.filter((child) => child.name === name);

/** At any depth, in the order of the file. */
function within(element: Element, names: RegExp, found: Element[] = []): Element[] {
  for (const child of element.children) {
    if (names.test(child.name)) found.push(child);
    within(child, names, found);
  }
  return found;
}

/** The parser knows only XML's own entities, so a document can neither swell nor reach other files. */
function documentOf(
  text: string,
  rootName: string,
  file?: string,
): {
  root: Element;
  needed: (element: Element, name: string) => string;
  fail: (element: Element, cause: string) => never;
} {
  const parser = new SaxesParser();
  const fail = ({ line }: { line: number }, cause: string): never => {
    throw new InputError(cause, { file, line });
  };
  const open: Element[] = [{ name: '', attributes: {}, children: [], line: 1, text: '' }];
  parser.on('error', ({ message }) => fail(parser, `not valid XML: ${message.replace(/^\d+:\d+: |\.$/g, '')}`));
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length > MOST_DEPTH) fail(parser, `elements may be nested ${MOST_DEPTH} deep at most`);
    const element = { name: name.replace(/^.*:/, ''), attributes, children: [], line: parser.line, text: '' };
    open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  for (const event of ['text', 'cdata'] as const) parser.on(event, (part) => (open.at(-1)!.text += part));
  parser.write(text).close();
  const [root] = open[0].children;
  if (root.name !== rootName) fail(root, `expected <${rootName}>, but found <${root.name}>`);
  const needed = (element: Element, name: string): string =>
    element.attributes[name] ?? fail(element, `<${element.name}> needs the attribute ${name}`);
  return { root, needed, fail };
}
