import { dialect, lineOfRow, recordsOf } from '../../logic/csv.js';
import { InputError } from '../../logic/input-error.js';
import { limitRows, linesOf, quote } from '../../logic/text.js';
import type { Dataset } from '../graph.js';
import {
  DatasetBuilder,
  directionOf,
  idOf,
  MOST_PARTS,
  PLAIN_EDGE,
  PLAIN_VERTEX,
  type ReadOptions,
} from './builder.js';

/** Lines in which the header is looked for, since a title or notes may stand above it. */
const HEAD_LINES = 30;
const DELIMITERS = [',', ';', '\t', '|', ' '];

const SOURCE = '(source|src|from|subject|head|start|node1|vertex1)';
const TARGET = '(target|dst|dest|destination|to|object|tail|end|node2|vertex2)';
/** The names of each column, in lower case and without spaces or punctuation. */
const NAMES = {
  source: new RegExp(`^${SOURCE}(node|vertex)?(id)?$`),
  target: new RegExp(`^${TARGET}(node|vertex)?(id)?$`),
  sourceLabel: new RegExp(`^${SOURCE}(label|type)$`),
  targetLabel: new RegExp(`^${TARGET}(label|type)$`),
  label: /^(edge)?(label|relation|relationship|predicate|interaction)$/,
  type: /^(edge)?type$/,
  directed: /^directed$/,
  graph: /^(graph|example)(id)?$/,
  class: /^class$/,
};

/** The index of each column, or -1. */
type Columns = Record<keyof typeof NAMES, number>;

export interface CsvOptions extends ReadOptions {
  /** The class of the positive examples. Without it, all are positive. */
  readonly positive?: string;
}

/** An edge a row. Vertices count in the order in which they are first named. */
export function readCsv(text: string, { file, undirected, positive }: CsvOptions = {}): Dataset {
  const { delimiter, header, firstLine } = layoutOf(text);
  const options = { ...dialect(delimiter), comment: '#', comment_no_infix: true, from_line: firstLine };
  let index = 0;
  const builder: DatasetBuilder = new DatasetBuilder(() => ({ file, line: lineOfRow(text, options, index) }));
  limitRows(text, firstLine - 1 + MOST_PARTS, `a graph may have ${MOST_PARTS} edges at most`, file);
  const rows = recordsOf(text, options, file);
  const names = header ?? impliedHeader(rows, builder);
  const columns = columnsOf(names, rows[0]);
  if (positive !== undefined && (columns.graph < 0 || !rows.some((row) => row[columns.class] === positive))) {
    throw new InputError(
      `positive examples need a column "graph", and a column "class" that holds ${quote(positive)}`,
      { file },
    );
  }

  const examples = new Map<string | undefined, number>();
  const vertexOf = (id: string, label: string | undefined): number => {
    const vertex = builder.indexOf(idOf(id)) ?? builder.addVertex(idOf(id), PLAIN_VERTEX);
    const known = builder.vertices[vertex];
    if (label && known !== PLAIN_VERTEX && known !== label)
      builder.fail(`vertex ${quote(id)} has two labels, ${quote(known)} and ${quote(label)}`);
    if (label) builder.vertices[vertex] = label;
    return vertex;
  };
  for (const row of rows) {
    if (row.slice(names.length).some((cell) => cell !== ''))
      builder.fail(`the row has more than ${names.length} cells`);
    if (!row[columns.source] || !row[columns.target]) builder.fail('an edge needs a source and a target');
    if (!examples.has(row[columns.graph])) {
      builder.startExample(positive === undefined || row[columns.class] === positive);
      examples.set(row[columns.graph], builder.example);
    }
    builder.example = examples.get(row[columns.graph]) ?? 0;
    const word = row[columns.directed];
    const directed = word
      ? (directionOf(word) ?? builder.fail(`expected true or false for the direction, but found ${quote(word)}`))
      : !undirected;
    const from = vertexOf(row[columns.source], row[columns.sourceLabel]);
    const to = vertexOf(row[columns.target], row[columns.targetLabel]);
    builder.addEdge(from, to, row[columns.label] || PLAIN_EDGE, directed);
    index++;
  }
  return builder.build();
}

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

function layoutOf(text: string): { delimiter: string; header?: string[]; firstLine: number } {
  const lines = linesOf(text.slice(0, 100_000)).slice(0, HEAD_LINES);
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const header = line
        .split(delimiter)
        .map(keyOf)
        .filter((name) => delimiter !== ' ' || name !== '');
      const ends = [NAMES.source, NAMES.target].map((names) => header.findIndex((name) => names.test(name)));
      // A title such as "Flights from Oslo to Rome" is no header.
      const isHeader = delimiter === ' ' ? ends[0] === 0 && ends[1] === 1 : ends[0] >= 0 && ends[1] >= 0;
      if (isHeader) return { delimiter, header, firstLine: index + 2 };
    }
  }
  const data = lines.filter((line) => /^\s*[^\s#]/.test(line));
  return {
    delimiter: DELIMITERS.find((mark) => 2 * data.filter((line) => line.includes(mark)).length > data.length) ?? ',',
    firstLine: 1,
  };
}

/** Without known names the columns are source, target and label, provided that the first row is surely an edge. */
function impliedHeader([first, ...rest]: readonly string[][], builder: DatasetBuilder): string[] {
  const isEdge = first?.some((cell) => /^\d+$/.test(cell) || rest.some((row) => row.includes(cell)));
  if (first && (!isEdge || first.length > 3)) {
    builder.fail('cannot tell what the columns are: start with a header such as "source,target,label"');
  }
  return ['source', 'target', 'label'];
}

function columnsOf(header: readonly string[], firstRow: readonly string[] = []): Columns {
  const entries = Object.entries(NAMES).map(([column, names]) => [
    column,
    header.findIndex((name) => names.test(name)),
  ]);
  const columns = Object.fromEntries(entries) as Columns;
  // In Gephi's files "type" is the direction. In most others it is the label.
  const role = /^(un)?directed$/i.test(firstRow[columns.type] ?? '') ? 'directed' : 'label';
  if (columns[role] < 0) columns[role] = columns.type;
  return columns;
}
