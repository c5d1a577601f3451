import { existsSync, readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { CsvOptions } from '../graphs/formats/csv.js';
import { doubtfulLabels } from '../graphs/formats/labels.js';
import type { Dataset } from '../graphs/graph.js';
import { InputError } from '../logic/input-error.js';
import { readText, withFile } from '../runs/files.js';

export const FORMATS = ['subdue', 'json', 'gspan', 'tu', 'csv', 'prolog'] as const;
export type Format = (typeof FORMATS)[number];

export interface GraphFileOptions extends Omit<CsvOptions, 'file' | 'notes'> {
  readonly format?: Format;
  readonly encoding?: string;
  readonly attributes?: readonly string[];
}

const TU_EDGES = /_A\.txt$/;
const BY_EXTENSION: Partial<Record<string, Format>> = {
  '.json': 'json',
  '.csv': 'csv',
  '.tsv': 'csv',
  '.pl': 'prolog',
  '.pro': 'prolog',
};

/** Reads a graph, loading only the reader that it needs. */
export async function loadDataset(
  file: string,
  flags: GraphFileOptions = {},
): Promise<{ dataset: Dataset; format: Format; notes: string[] }> {
  const { positive, attributes, encoding } = flags;
  const notes: string[] = [];
  const options = { ...flags, file, notes };
  const isFolder = withFile(file, () => statSync(file)).isDirectory();
  const isTu = flags.format ? flags.format === 'tu' : isFolder || TU_EDGES.test(file);
  const text = isTu ? '' : readText(file, encoding);
  const format = isTu ? 'tu' : (flags.format ?? formatOf(file, text));
  if (positive !== undefined && format !== 'tu' && format !== 'csv')
    throw new InputError('--positive is for TU datasets and CSV files', { file });
  if (attributes && format !== 'prolog') throw new InputError('--attributes is for Prolog facts', { file });
  if ((flags.source ?? flags.target) !== undefined && format !== 'csv')
    throw new InputError('--source and --target are for CSV files', { file });
  if ((flags.vertexLabel ?? flags.edgeLabel) && ['subdue', 'gspan', 'tu', 'prolog'].includes(format))
    throw new InputError('--vertex-label and --edge-label are for formats with attributes or columns', { file });

  const readers: Record<Format, () => Promise<Dataset>> = {
    subdue: async () => (await import('../graphs/formats/subdue.js')).readSubdue(text, options),
    json: async () => (await import('../graphs/formats/json.js')).readJson(text, options),
    gspan: async () => (await import('../graphs/formats/gspan.js')).readGspan(text, options),
    csv: async () => (await import('../graphs/formats/csv.js')).readCsv(text.normalize(), options),
    prolog: async () => (await import('../graphs/formats/prolog.js')).readFacts(text, options),
    tu: async () => {
      const { readTu } = await import('../graphs/formats/tu.js');
      const prefix = (isFolder ? edgeFileIn(file) : file).replace(TU_EDGES, '');
      for (const part of ['node', 'edge'].map((kind) => `${prefix}_${kind}_attributes.txt`))
        if (existsSync(part)) notes.push(`${part} is not read: only labels are.`);
      return readTu((part) => (existsSync(part) ? readText(part, encoding) : undefined), { ...options, prefix });
    },
  };
  const dataset = await readers[format]();
  return { dataset, format, notes: [...notes, ...doubtfulLabels(dataset)] };
}

/** By the extension, else by the first line that is no comment. */
function formatOf(file: string, text: string): Format {
  const extension = extname(file).toLowerCase();
  const first = /^[^\S\r\n]*([^\s%#].*)/m.exec(text)?.[1] ?? '';
  if (BY_EXTENSION[extension]) return BY_EXTENSION[extension];
  if (/^t\s+(#|\d+\s*$)/i.test(first)) return 'gspan';
  if (extension === '.g' || /^(v\s|x[pn]\b|$)/i.test(first)) return 'subdue';
  if (/^[[{]/.test(first)) return 'json';
  return /^(:-|\w+\()/.test(first) ? 'prolog' : 'csv';
}

function edgeFileIn(folder: string): string {
  const names = withFile(folder, () => readdirSync(folder)).filter((name) => TU_EDGES.test(name));
  if (names.length !== 1) {
    throw new InputError(`a TU dataset has one file NAME_A.txt, but this folder has ${names.length}`, { file: folder });
  }
  return join(folder, names[0]);
}
