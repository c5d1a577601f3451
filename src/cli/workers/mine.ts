import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readPatterns, writePatterns, writeSubdue } from '../../graphs/formats/subdue.js';
import { mineHierarchy, type Hierarchy } from '../../graphs/hierarchy.js';
import type { MeasureName } from '../../graphs/measure/measure.js';
import type { MineOptions, Progress } from '../../graphs/options.js';
import { Budget } from '../../logic/budget.js';
import { InputError } from '../../logic/input-error.js';
import { readText, withFile } from '../../runs/files.js';
import { holdsMolecules, loadDataset, type Format, type GraphFileOptions } from '../../tools/graph-files.js';
import { serveJob } from '../../tools/job.js';
import { jsonOf } from '../../views/patterns/json.js';
import { namedPatterns, report, summaryOf } from '../../views/patterns/report.js';
import { drawPattern } from '../../views/patterns/svg.js';
import { counted } from '../../views/words.js';
import type { Output } from '../run-worker.js';

export interface MineFlags extends Omit<MineOptions, 'budget' | 'onProgress'>, GraphFileOptions {
  readonly ps?: string;
  readonly eval?: MeasureName;
  readonly iterations: number;
  readonly output: number;
  readonly json?: boolean;
  readonly clauses?: boolean;
  readonly out?: string;
  readonly svg?: string;
  readonly compress?: boolean;
}

await serveJob<{ file: string; flags: MineFlags }, Output>(async ({ file, flags }, { shouldStop, showProgress }) => {
  checkFlags(file, flags);
  showProgress(`reading ${file}`);
  const predefined =
    flags.ps === undefined
      ? []
      : readPatterns(readText(flags.ps, flags.encoding), { file: flags.ps, undirected: flags.undirected });
  const { dataset, format, notes } = await loadDataset(file, flags);
  if (dataset.examples?.positive.includes(true) === false)
    throw new InputError('there is no positive example', { file });

  const budget = new Budget(Infinity, shouldStop);
  const hierarchy = mineHierarchy(dataset, {
    ...flags,
    measure: flags.eval,
    nsubs: flags.output === 1 ? 1 : flags.nsubs,
    predefined,
    budget,
    onProgress: (progress) => showProgress(progressText(progress)),
  });

  const smiles = holdsMolecules(format);
  let text;
  if (flags.json) text = jsonOf(hierarchy, budget.cancelled, smiles);
  else if (flags.clauses) text = await clausesOf(hierarchy, format);
  else text = report(dataset, hierarchy, { allInstances: flags.output >= 3, smiles });
  const found = hierarchy.levels.some(({ patterns }) => patterns[0].instances.length > 0);
  if (!budget.cancelled) notes.push(...whyItEnded(hierarchy, found, flags));
  return { found, text, notes, files: found ? await filesOf(hierarchy, file, flags) : [] };
});

/** Refuses before the search what would otherwise fail, or destroy an input, after it. */
function checkFlags(file: string, { out, ps, minsize = 1, maxsize = Infinity }: MineFlags): void {
  if (minsize > maxsize) throw new InputError('--minsize is above --maxsize');
  if (out === undefined) return;
  withFile(out, () => accessSync(dirname(out), constants.W_OK));
  if (!existsSync(out)) return;
  if (statSync(out).isDirectory()) throw new InputError('is a folder, and --out takes a file', { file: out });
  const inputs = [file, ps ?? file].filter((input) => existsSync(input)).map((input) => realpathSync(input));
  if (inputs.includes(realpathSync(out))) throw new InputError('--out would overwrite this input', { file: out });
}

function progressText({ tried, best }: Progress): string {
  return `mining  tried ${tried}  best: ${counted(best.edges, 'edge')}, ${counted(best.instances, 'instance')}`;
}

function whyItEnded({ levels }: Hierarchy, found: boolean, { iterations }: MineFlags): string[] {
  if (!found) return ['No pattern found: none of the allowed size occurs often enough.'];
  const done = levels.filter((level) => !level.predefined).length;
  const endedEarly = done > 0 && (iterations === 0 || done < iterations);
  return endedEarly ? [`Stopped after ${counted(done, 'iteration')}: a further one would gain nothing.`] : [];
}

async function clausesOf(hierarchy: Hierarchy, format: Format): Promise<string> {
  const { printClause } = await import('../../logic/syntax/printer.js');
  const { clauseOverFacts, clauseOverGraph } = await import('../../graphs/formats/clauses.js');
  const clauseOf = format === 'prolog' ? clauseOverFacts : clauseOverGraph;
  return namedPatterns(hierarchy)
    .map(({ name, pattern }) => `% ${summaryOf(pattern)}\n${printClause(clauseOf(name, pattern))}\n`)
    .join('\n');
}

async function filesOf(hierarchy: Hierarchy, file: string, flags: MineFlags): Promise<Output['files']> {
  const files = [];
  if (flags.out !== undefined) {
    const best = hierarchy.levels.filter(({ predefined }) => !predefined).map(({ patterns }) => patterns[0]);
    files.push({ path: flags.out, text: writePatterns(best) });
  }
  if (hierarchy.compressed) files.push({ path: `${resolve(file)}.cmp`, text: writeSubdue(hierarchy.compressed) });
  if (flags.svg !== undefined) {
    for (const { name, pattern } of namedPatterns(hierarchy)) {
      files.push({
        path: join(flags.svg, `${name}.svg`),
        text: await drawPattern(pattern, `${name}: ${summaryOf(pattern)}`),
      });
    }
  }
  return files;
}
