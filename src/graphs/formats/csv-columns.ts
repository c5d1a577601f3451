// What each column of an edge list means.
import { indices } from '../../logic/collections.js';
import { dialect, recordsOf } from '../../logic/csv.js';
import { InputError } from '../../logic/input-error.js';
import { isNumeral, isSameName } from '../../logic/layout.js';
import { linesOf, quote } from '../../logic/text.js';
import type { ReadOptions } from './builder.js';
import { labelAttributes, labelFrom } from './labels.js';

/** Lines in which the header is looked for, since a title or notes may stand above it. */
const HEAD_LINES = 30;
const DELIMITERS = [',', ';', '\t', '|', ' '];

const SOURCE = '(?:source|src|from|subject|head|start|node1|vertex1)';
const TARGET = '(?:target|dst|dest|destination|to|object|tail|end|node2|vertex2)';
/** The names of each column, in lower case and without spaces or punctuation. */
const NAMES = {
  source: new RegExp(`^${SOURCE}(node|vertex)?(id)?$`),
  target: new RegExp(`^${TARGET}(node|vertex)?(id)?$`),
  label: /^(edge)?(label|relation|relationship|predicate|interaction)$/,
  type: /^(edge)?type$/,
  directed: /^directed$/,
  graph: /^(graph|example)(id)?$/,
};

type Row = readonly string[];

export interface ColumnOptions extends ReadOptions {
  /** The column of an edge's source: its name or, without a header, its number from 1. */
  readonly source?: string;
  readonly target?: string;
  /** The column of an example's class. */
  readonly class?: string;
}

/** The index of each column, or -1, and the labels in a row. */
export type Columns = Record<'source' | 'target' | 'directed' | 'graph' | 'class' | 'count', number> &
  Record<'label' | 'sourceLabel' | 'targetLabel', (row: Row) => string>;

const keyOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

function endsIn(header: Row, options: ColumnOptions): number[] {
  return (['source', 'target'] as const).map((end) =>
    header.findIndex((name) =>
      options[end] === undefined ? NAMES[end].test(keyOf(name)) : isSameName(name, options[end]),
    ),
  );
}

export function layoutOf(text: string, options: ColumnOptions): { delimiter: string; header?: Row; firstLine: number } {
  const lines = linesOf(text.slice(0, 100_000)).slice(0, HEAD_LINES);
  const isNumbered = [options.source, options.target].some((name) => /^\d+$/.test(name ?? ''));
  for (const delimiter of isNumbered ? [] : DELIMITERS) {
    const lenient = { ...dialect(delimiter), skip_records_with_error: true };
    const rows = lines.map((line) => recordsOf(line.replace(/^# */, ''), lenient)[0] ?? []);
    const index = rows.findIndex((header) => {
      const ends = endsIn(header, options);
      // A title such as "Flights from Oslo to Rome" is no header, and nor is an edge from "start" to "end".
      const others = rows.filter((row) => row.length === header.length && row.join() !== header.join());
      const isVertex = (at: number): boolean =>
        /^(start|end|head|tail)$/i.test(header[at]) && others.some((row) => row.includes(header[at]));
      return (
        (delimiter === ' ' ? ends[0] === 0 && ends[1] > 0 && ends[1] < 3 : !ends.includes(-1)) && !ends.some(isVertex)
      );
    });
    if (index < 0) continue;
    const title = lines.slice(0, index).findIndex((line) => /^\s*[^\s#,;]/.test(line));
    if (title >= 0)
      options.notes?.push(
        `Passed over line ${title + 1} (${quote(lines[title])}) and all else above the header in line ${index + 1}.`,
      );
    return { delimiter, header: rows[index], firstLine: index + 2 };
  }
  if (!isNumbered && (options.source ?? options.target) !== undefined)
    throw new InputError('no line names both the source and the target column', { file: options.file });
  const data = lines.filter((line) => /^\s*[^\s#]/.test(line));
  return {
    delimiter: DELIMITERS.find((mark) => 2 * data.filter((line) => line.includes(mark)).length > data.length) ?? ',',
    firstLine: 1,
  };
}

export function columnsOf(
  given: Row | undefined,
  rows: readonly Row[],
  options: ColumnOptions,
  fail: (cause: string) => never,
): Columns {
  const header = given ?? impliedHeader(rows, options, fail);
  const keys = header.map(keyOf);
  const named = (names: RegExp): number => keys.findIndex((key) => names.test(key));
  const [source, target] = endsIn(header, given ? options : {});
  // In Gephi's files "type" is the direction. In most others it is the label.
  const isGephi = named(NAMES.directed) < 0 && /^(un)?directed$/i.test(rows[0]?.[named(NAMES.type)] ?? '');
  const roles = { source, target, directed: named(isGephi ? NAMES.type : NAMES.directed), graph: named(NAMES.graph) };
  const [ofSource, ofTarget] = [attributesOfEnd(keys, SOURCE, source), attributesOfEnd(keys, TARGET, target)];
  const graphClass = roles.graph < 0 ? -1 : keys.indexOf(keyOf(options.class ?? 'class'));
  const taken = new Set([...Object.values(roles), graphClass, ...ofSource.values(), ...ofTarget.values()]);
  const free = indices(header.length).filter((at) => !taken.has(at));
  const usual = options.edgeLabel ? undefined : [NAMES.label, NAMES.type].map(named).find((at) => free.includes(at));
  const ofEdge = new Map(free.map((at) => [at === usual ? 'label' : header[at] || `column ${at + 1}`, at]));

  const offered = (...parts: Map<string, number>[]): Map<string, string[]> =>
    new Map(
      parts
        .flatMap((places) => [...places.keys()])
        .map((name) => [
          name,
          parts.flatMap((places) => rows.map((row) => row[places.get(name) ?? -1]).filter(Boolean)),
        ]),
    );
  const vertexNames = labelAttributes('vertex', offered(ofSource, ofTarget), options);
  const edgeNames = labelAttributes('edge', offered(ofEdge), options);
  const reader = (part: 'vertex' | 'edge', names: Row, places: Map<string, number>) => (row: Row) =>
    labelFrom(part, names, (name) => row[places.get(name) ?? -1] || undefined);
  return {
    ...roles,
    class: graphClass,
    count: header.length,
    label: reader('edge', edgeNames, ofEdge),
    sourceLabel: reader('vertex', vertexNames, ofSource),
    targetLabel: reader('vertex', vertexNames, ofTarget),
  };
}

/** Columns such as `source_kind`, by what follows the name of the end. */
function attributesOfEnd(keys: Row, usualNames: string, end: number): Map<string, number> {
  const usual = new RegExp(`^${usualNames}(label|type|kind)$`);
  const stem = keys[end].replace(/(node|vertex)?(id)?$/, '');
  const other = end === keys.findIndex((key) => NAMES.source.test(key)) ? NAMES.target : NAMES.source;
  // "total" says nothing of the column "to".
  const isOwn = (key: string): boolean =>
    stem.length > 2 && key !== keys[end] && key.startsWith(stem) && !other.test(key);
  const found = keys.flatMap((key, at) => {
    const name = usual.exec(key)?.[1] ?? (isOwn(key) ? key.slice(stem.length) : undefined);
    return name === undefined ? [] : [[name, at] as const];
  });
  const isSole = !found.some(([name]) => name === 'label');
  return new Map(found.map(([name, at]) => [name === 'type' && isSole ? 'label' : name, at]));
}

/** Without known names, provided that the first row is surely an edge. The two ends share values, which a label does not. */
function impliedHeader(rows: readonly Row[], options: ColumnOptions, fail: (cause: string) => never): Row {
  const [first = [], ...rest] = rows;
  const advice = 'give --source and --target, or start with a header such as "source,target,label"';
  const withEnds = (source: number, target: number): Row =>
    indices(Math.max(3, first.length)).map((at) => {
      if (at === source || at === target) return at === source ? 'source' : 'target';
      return first.length > 3 ? `column ${at + 1}` : 'label';
    });
  if ((options.source ?? options.target) !== undefined) {
    const [source, target] = [Number(options.source ?? 1) - 1, Number(options.target ?? 2) - 1];
    if (source === target || !(source in first && target in first))
      fail(`--source and --target must be two different columns, from 1 to ${first.length}`);
    return withEnds(source, target);
  }
  if (rows.length === 0) return withEnds(0, 1);
  const isEdge = first.some((cell) => /^\d+$/.test(cell) || rest.some((row) => row.includes(cell)));
  if (!isEdge || first.length > 3) fail(`cannot tell what the columns are: ${advice}`);
  if (first.length < 3) return withEnds(0, 1);

  const values = indices(3).map((at) => new Set(rows.map((row) => row[at])));
  const share = (a: number, b: number): boolean => [...values[a]].some((value) => values[b].has(value));
  const isWords = (at: number): boolean => ![...values[at]].every((value) => isNumeral(value ?? '0'));
  const label = share(0, 1) ? 2 : [1, 0].find((at) => isWords(at) && share(1 - at, 2) && !share(at, 2));
  if (label === undefined && isWords(1) && values[1].size < values[2].size)
    fail(`cannot tell whether the second or the third column is the label: ${advice}`);
  const ends = indices(3).filter((at) => at !== (label ?? 2));
  const header = withEnds(ends[0], ends[1]);
  options.notes?.push(
    `There is no header, so the columns are read as ${header.join(', ')}. --source and --target name others.`,
  );
  return header;
}
