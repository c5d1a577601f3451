import { existsSync, readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { CsvOptions } from '../graphs/formats/csv.js';
import { doubtfulLabels } from '../graphs/formats/labels.js';
import type { Dataset } from '../graphs/graph.js';
import { InputError } from '../logic/input-error.js';
import { readText, withFile } from '../runs/files.js';
import { readTableText, type TableFileOptions } from '../runs/table-files.js';

export const FORMATS = [
  'subdue',
  'json',
  'gspan',
  'tu',
  'csv',
  'prolog',
  'graphml',
  'gexf',
  'gml',
  'dot',
  'sdf',
  'smiles',
] as const;
export type Format = (typeof FORMATS)[number];

export interface GraphFileOptions extends Omit<CsvOptions, 'file' | 'notes'>, TableFileOptions {
  readonly format?: Format;
  readonly attributes?: readonly string[];
}

const TU_EDGES = /_A\.txt$/;
const BY_EXTENSION: Partial<Record<string, Format>> = {
  '.json': 'json',
  '.pl': 'prolog',
  '.pro': 'prolog',
  '.graphml': 'graphml',
  '.gexf': 'gexf',
  '.gml': 'gml',
  '.dot': 'dot',
  '.gv': 'dot',
  '.sdf': 'sdf',
  '.sd': 'sdf',
  '.mol': 'sdf',
  '.smi': 'smiles',
  '.smiles': 'smiles',
};
/** How each of these starts, where its file's name does not tell. */
const BY_CONTENT: [RegExp, Format][] = [
  [/<graphml\b/, 'graphml'],
  [/<gexf\b/, 'gexf'],
  [/^(strict )?(di)?graph\b[^[\r\n,;]*\s*\{/im, 'dot'],
  [/^graph\s*\[/m, 'gml'],
  [/^.{33} ?V[23]000\s*$/m, 'sdf'],
];
/** Formats that are known, and not read, by their extensions or their start. */
const UNREAD: [name: string, extensions: RegExp, start?: RegExp][] = [
  ['Pajek', /^\.paj$/, /^\*(vertices|network)\b/i],
  ['Matrix Market', /^\.mtx$/, /^%%MatrixMarket/],
  ['RDF', /^\.(ttl|nt|nq|n3|rdf|owl|trig|jsonld)$/, /^@prefix\b/],
  ['MOL2', /^\.mol2$/, /^@<TRIPOS>/],
  ['a file of atoms in space', /^\.(pdb|cif|xyz)$/],
  ['InChI', /^\.inchi$/, /^InChI=/],
  ['graph6', /^\.[gsd]6$/],
  ["Cytoscape's SIF", /^\.sif$/],
  ["Gephi's GDF", /^\.gdf$/, /^nodedef>/],
  ['a Gephi project', /^\.gephi$/],
  ['a Python pickle', /^\.(g?pickle|pkl)$/],
  ['DIMACS', /^\.(dimacs|col)$/, /^p (edge|col|sp) /],
  ['XML other than GraphML and GEXF', /^\.(xgmml|gxl|cml)$/, /^<\?xml/],
];

export function holdsMolecules(format: Format): boolean {
  return format === 'sdf' || format === 'smiles';
}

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
  if (!flags.format) refuseUnread(file, '');
  const text = isTu ? '' : await readTableText(file, flags, (note) => notes.push(note));
  const format = isTu ? 'tu' : (flags.format ?? formatOf(file, text));
  if (positive !== undefined && format !== 'tu' && format !== 'csv' && !holdsMolecules(format))
    throw new InputError('--positive is for TU datasets, CSV files and molecules', { file });
  if (flags.class !== undefined && (positive === undefined || format === 'tu'))
    throw new InputError('--class needs --positive, and a CSV file or molecules', { file });
  if (attributes && format !== 'prolog') throw new InputError('--attributes is for Prolog facts', { file });
  if ((flags.source ?? flags.target) !== undefined && format !== 'csv')
    throw new InputError('--source and --target are for CSV files', { file });
  if ((flags.vertexLabel ?? flags.edgeLabel) && ['subdue', 'gspan', 'tu', 'prolog', 'sdf', 'smiles'].includes(format))
    throw new InputError('--vertex-label and --edge-label are for formats with attributes or columns', { file });

  const readers: Record<Format, () => Promise<Dataset>> = {
    subdue: async () => (await import('../graphs/formats/subdue.js')).readSubdue(text, options),
    json: async () => (await import('../graphs/formats/json.js')).readJson(text, options),
    gspan: async () => (await import('../graphs/formats/gspan.js')).readGspan(text, options),
    csv: async () => (await import('../graphs/formats/csv.js')).readCsv(text.normalize(), options),
    prolog: async () => (await import('../graphs/formats/prolog.js')).readFacts(text, options),
    graphml: async () => (await import('../graphs/formats/xml.js')).readGraphml(text, options),
    gexf: async () => (await import('../graphs/formats/xml.js')).readGexf(text, options),
    gml: async () => (await import('../graphs/formats/gml.js')).readGml(text, options),
    dot: async () => (await import('../graphs/formats/dot.js')).readDot(text, options),
    sdf: async () => (await import('../graphs/formats/molecules.js')).readSdf(text, options),
    smiles: async () => (await import('../graphs/formats/molecules.js')).readSmiles(text, options),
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
  if (/(^|[,;\t_"])smiles\b/i.test(first) && !/source|from/i.test(first)) return 'smiles';
  if (/^\.([ct]sv|xls[xm])$/.test(extension)) return 'csv';
  const known = BY_CONTENT.find(([sign]) => sign.test(text.slice(0, 2000)));
  if (known) return known[1];
  refuseUnread(file, text);
  if (/^t\s+(#|\d+\s*$)/i.test(first)) return 'gspan';
  if (extension === '.g' || /^(v\s|x[pn]\b|$)/i.test(first)) return 'subdue';
  if (/^[[{]/.test(first)) return 'json';
  return /^(:-|\w+\()/.test(first) ? 'prolog' : 'csv';
}

function refuseUnread(file: string, text: string): void {
  const unread = UNREAD.find(
    ([, extensions, start]) => extensions.test(extname(file).toLowerCase()) || start?.test(text),
  );
  if (unread)
    throw new InputError(`this is ${unread[0]}, which is not read. The formats are ${FORMATS.join(', ')}`, { file });
}

function edgeFileIn(folder: string): string {
  const names = withFile(folder, () => readdirSync(folder)).filter((name) => TU_EDGES.test(name));
  if (names.length !== 1) {
    throw new InputError(`a TU dataset has one file NAME_A.txt, but this folder has ${names.length}`, { file: folder });
  }
  return join(folder, names[0]);
}
