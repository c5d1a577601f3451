import { join, resolve } from 'node:path';
import { readPatterns, writePatterns, writeSubdue } from '../../graphs/formats/subdue.js';
import { mineHierarchy, type Hierarchy } from '../../graphs/hierarchy.js';
import type { Progress } from '../../graphs/options.js';
import { Budget } from '../../logic/budget.js';
import { InputError } from '../../logic/input-error.js';
import { readText } from '../../runs/files.js';
import { jsonOf } from '../../views/patterns/json.js';
import { namedPatterns, report, summaryOf } from '../../views/patterns/report.js';
import { drawPattern } from '../../views/patterns/svg.js';
import { counted } from '../../views/words.js';
import { serveJob } from '../job.js';
import type { Format, MineJob, MineOutput } from './flags.js';
import { loadDataset } from './load.js';

await serveJob<MineJob, string, MineOutput>(async (job, { shouldStop, update }) => {
  const { file, flags } = job;
  update(`Reading ${file}`);
  const predefined =
    flags.ps === undefined ? [] : readPatterns(readText(flags.ps), { file: flags.ps, undirected: flags.undirected });
  const { dataset, format } = await loadDataset(file, flags);
  if (dataset.examples?.positive.includes(true) === false)
    throw new InputError('there is no positive example', { file });

  const budget = new Budget(Infinity, shouldStop);
  const hierarchy = mineHierarchy(dataset, {
    ...flags,
    measure: flags.eval,
    nsubs: flags.output === 1 ? 1 : flags.nsubs,
    predefined,
    budget,
    onProgress: (progress) => update(progressText(progress)),
  });

  let text;
  if (flags.json) text = jsonOf(hierarchy, budget.cancelled);
  else if (flags.clauses) text = await clausesOf(hierarchy, format);
  else text = report(dataset, hierarchy, flags.output >= 3);
  const done = hierarchy.levels.filter((level) => !level.predefined).length;
  const endedEarly = done > 0 && (flags.iterations === 0 || done < flags.iterations) && !budget.cancelled;
  const note = endedEarly
    ? `Stopped after ${counted(done, 'iteration')}: a further one would gain nothing.`
    : undefined;
  const found = hierarchy.levels.some(({ patterns }) => patterns[0].instances.length > 0);
  return { found, text, note, files: found ? await filesOf(hierarchy, job) : [] };
});

function progressText({ tried, best }: Progress): string {
  return `Tried ${counted(tried, 'pattern')}. The best has ${counted(best.edges, 'edge')} and ${counted(best.instances, 'instance')}`;
}

async function clausesOf(hierarchy: Hierarchy, format: Format): Promise<string> {
  const { printClause } = await import('../../logic/syntax/printer.js');
  const { clauseOverFacts, clauseOverGraph } = await import('../../graphs/formats/prolog.js');
  const clauseOf = format === 'prolog' ? clauseOverFacts : clauseOverGraph;
  return namedPatterns(hierarchy)
    .map(({ name, pattern }) => `% ${summaryOf(pattern)}\n${printClause(clauseOf(name, pattern))}\n`)
    .join('\n');
}

async function filesOf(hierarchy: Hierarchy, { file, flags }: MineJob): Promise<MineOutput['files']> {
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
