// A knowledge graph as a task: each relation becomes a predicate, and one of them the examples.
import { extname } from 'node:path';
import { readSheet } from '../../logic/csv.js';
import { InputError } from '../../logic/input-error.js';
import { isProtected } from '../../logic/syntax/protected.js';
import { literal, type Literal, type Term } from '../../logic/term.js';
import type { WrittenTask } from '../../rules/formats/source.js';

type Triple = readonly [subject: Term, relation: string, object: Term];

const PART = String.raw`(<[^>]*>|_:[^\s.]+(?:\.+[^\s.]+)*|"(?:[^"\\]|\\.)*"(?:@[\w-]+|\^\^<[^>]*>)?)`;
const STATEMENT = new RegExp(String.raw`^\s*${PART}\s*${PART}\s*${PART}\s*\.\s*(?:#.*)?$`);
const TYPED_NUMBER = /^"(.+)"\^\^<.*#(?:integer|decimal|double|float|int|long)>$/;
const HEADING = /^(?:predicate|relation|property|rel|p|r)$/i;
const OTHER_SYNTAXES = ['.ttl', '.n3', '.nq', '.trig', '.rdf', '.owl', '.jsonld'];
const MOST_LISTED = 20;

/** Undefined if the file is a table. */
export function triplesTask(file: string, text: string, relation: string): WrittenTask | undefined {
  const extension = extname(file).toLowerCase();
  if (OTHER_SYNTAXES.includes(extension))
    throw new InputError('of the syntaxes of RDF only N-Triples is read: convert it to a .nt file', { file });
  const triples = extension === '.nt' ? statementsIn(text, file) : rowsIn(text, file, relation);
  if (!triples) return undefined;
  if (triples.every(([, name]) => name === '')) throw new InputError('it holds no triples', { file });
  const relations = [...new Set(triples.map(([, name]) => name))];
  // An address may be named by its last part.
  const matching = relations.includes(relation)
    ? [relation]
    : relations.filter((name) => lastPartOf(name) === relation);
  if (matching.length !== 1) {
    const listed = (matching.length > 0 ? matching : relations).slice(0, MOST_LISTED).join(', ');
    throw new InputError(`--target has to name one relation, such as ${listed}`, { file });
  }
  const renamed = new Map(
    relations.filter((name) => isProtected(name, 2)).map((name) => [name, unusedName(name, relations)]),
  );
  const factOf = ([subject, name, object]: Triple): Literal => literal(renamed.get(name) ?? name, [subject, object]);
  return {
    background: triples.filter(([, name]) => name !== matching[0]).map((triple) => ({ term: factOf(triple) })),
    positives: triples.filter(([, name]) => name === matching[0]).map(factOf),
    negatives: [],
    warnings: [...renamed].map(
      ([name, other]) => `${name}/2 is built into SWI-Prolog, so the relation is called ${other}`,
    ),
  };
}

function unusedName(name: string, taken: readonly string[]): string {
  return taken.includes(name) ? unusedName(`${name}_`, taken) : name;
}

const lastPartOf = (address: string): string => address.split(/[/#]/).at(-1)!;
const addressOf = (part: string): string => part.replace(/^<(.*)>$/, '$1');

function statementsIn(text: string, file: string): Triple[] {
  const termOf = (part: string): Term => {
    const number = Number(TYPED_NUMBER.exec(part)?.[1]);
    return Number.isFinite(number) ? number : addressOf(part);
  };
  return text.split(/\r\n|[\r\n]/).flatMap((line, index): Triple[] => {
    if (/^\s*(?:#|$)/.test(line)) return [];
    const parts = STATEMENT.exec(line);
    if (!parts)
      throw new InputError('expected a subject, a relation, an object and a full stop', { file, line: index + 1 });
    return [[termOf(parts[1]), addressOf(parts[2]), termOf(parts[3])]];
  });
}

/**
 * Undefined unless there are three columns, and the middle one holds relations: the wanted one is among them, or the
 * first row is no table's header and what is wanted is no column.
 */
function rowsIn(text: string, file: string, wanted: string): Triple[] | undefined {
  const { header, rows } = readSheet(text, { file, header: false });
  if (header.length !== 3 || rows.length === 0) return undefined;
  const recurs = (relation: string): boolean =>
    rows.filter(([, name]) => name === relation || lastPartOf(name) === relation).length > 1;
  const [first] = rows;
  const isHeaded = HEADING.test(first[1]) && !recurs(first[1]);
  const column = wanted.toLowerCase().split('.').at(-1)!;
  const isColumn = /^column \d$/.test(column) || first.some((name) => name.toLowerCase() === column);
  if (!recurs(wanted) && (isColumn || !(isHeaded || recurs(first[1])))) return undefined;
  // Only a number's plain spelling is a number, so that `007` and `7` stay apart.
  const termOf = (cell: string): Term =>
    Number.isFinite(Number(cell)) && String(Number(cell)) === cell ? Number(cell) : cell;
  return rows.slice(Number(isHeaded)).map(([subject, name, object]) => [termOf(subject), name, termOf(object)]);
}
