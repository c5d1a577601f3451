import { increment } from '../../logic/collections.js';
import { dialect, lineOfRow, recordsOf } from '../../logic/csv.js';
import { InputError } from '../../logic/input-error.js';
import { limitRows, lineAt, quote } from '../../logic/text.js';
import type { Dataset } from '../graph.js';
import { DatasetBuilder, directionOf, idOf, MOST_PARTS, PLAIN_VERTEX } from './builder.js';
import { columnsOf, layoutOf, type ColumnOptions } from './csv-columns.js';
import { doubtsAmong } from './labels.js';

/** The names of more vertices are not compared, which saves counting them. */
const MOST_COMPARED = 100_000;

export interface CsvOptions extends ColumnOptions {
  /** The class of the positive examples. Without it, all are positive. */
  readonly positive?: string;
}

/** An edge a row. Vertices count in the order in which they are first named. */
export function readCsv(text: string, given: CsvOptions = {}): Dataset {
  const { file, undirected, positive, notes } = given;
  const { delimiter, header, firstLine } = layoutOf(text, given);
  const options = { ...dialect(delimiter), comment: '#', comment_no_infix: true, from_line: firstLine };
  let index = 0;
  const builder: DatasetBuilder = new DatasetBuilder(() => ({ file, line: lineOfRow(text, options, index) }));
  limitRows(text, firstLine - 1 + MOST_PARTS, `a graph may have ${MOST_PARTS} edges at most`, file);
  const rows = recordsOf(text, options, file);
  const columns = columnsOf(header, rows, given, (cause) => builder.fail(cause));
  if (positive !== undefined && (columns.graph < 0 || !rows.some((row) => row[columns.class] === positive))) {
    throw new InputError(
      `positive examples need a column "graph", and a column ${quote(given.class ?? 'class')} that holds ${quote(positive)}`,
      { file },
    );
  }

  const examples = new Map<string | undefined, number>();
  const vertexOf = (id: string, label: string): number => {
    const vertex = builder.indexOf(idOf(id)) ?? builder.addVertex(idOf(id), PLAIN_VERTEX);
    const known = builder.vertices[vertex];
    if (label === PLAIN_VERTEX) return vertex;
    if (known !== PLAIN_VERTEX && known !== label)
      builder.fail(`vertex ${quote(id)} has two labels, ${quote(known)} and ${quote(label)}`);
    builder.vertices[vertex] = label;
    return vertex;
  };
  for (const row of rows) {
    // Files that were joined end to end repeat their header.
    if (header?.every((name, at) => name === row[at])) {
      index++;
      continue;
    }
    if (row.slice(columns.count).some((cell) => cell !== ''))
      builder.fail(`the row has more than ${columns.count} cells`);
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
    const from = vertexOf(row[columns.source], columns.sourceLabel(row));
    const to = vertexOf(row[columns.target], columns.targetLabel(row));
    builder.addEdge(from, to, columns.label(row), directed);
    index++;
  }
  const dataset = builder.build();
  notes?.push(...commentsLikeEdges(text, delimiter, firstLine), ...doubtfulNames(dataset));
  return dataset;
}

/** A name may start with #, as a hashtag does. */
function commentsLikeEdges(text: string, delimiter: string, firstLine: number): string[] {
  const found = [...text.matchAll(/^#[^\s#].*/gm)].filter(([line]) => line.includes(delimiter));
  const line = found.length > 0 ? lineAt(text, found.at(-1)!.index) : 0;
  if (line < firstLine) return [];
  const others = found.length > 1 ? ` and ${found.length - 1} more` : '';
  return [`Passed over line ${line}${others} as a comment. A name that starts with # needs quotation marks.`];
}

function doubtfulNames({ ids }: Required<Dataset>): string[] {
  const counts = new Map<string, number>();
  if (ids.length <= MOST_COMPARED) for (const id of ids) if (typeof id === 'string') increment(counts, id);
  return doubtsAmong(counts, 'names of vertices');
}
