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
const MOST_LISTED = 20;

/** Undefined unless the file is N-Triples, or has three columns with the relation in the middle one. */
export function triplesTask(file: string, text: string, relation: string): WrittenTask | undefined {
  const isNTriples = extname(file).toLowerCase() === '.nt';
  const triples = isNTriples ? statementsIn(text, file) : rowsIn(text, file);
  const relations = [...new Set(triples.map(([, name]) => name))];
  // An address may be named by its last part.
  const matching = relations.includes(relation)
    ? [relation]
    : relations.filter((name) => name.split(/[/#]/).at(-1) === relation);
  // A name that stands once in the middle column is a table's heading.
  if (!isNTriples && triples.filter(([, name]) => matching.includes(name)).length < 2) return undefined;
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

/** Only a number's plain spelling is a number, so that `007` and `7` stay apart. */
function rowsIn(text: string, file: string): Triple[] {
  const { header, rows } = readSheet(text, { file, header: false });
  const termOf = (cell: string): Term =>
    Number.isFinite(Number(cell)) && String(Number(cell)) === cell ? Number(cell) : cell;
  if (header.length !== 3 || rows.length === 0) return [];
  const isHeaded = HEADING.test(rows[0][1]) && rows.findLastIndex(([, name]) => name === rows[0][1]) === 0;
  return rows.slice(Number(isHeaded)).map(([subject, name, object]) => [termOf(subject), name, termOf(object)]);
}
