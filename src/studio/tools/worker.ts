// Each tool reads its files with the reader of its command, and runs with the command's defaults.
import { dirname } from 'node:path';
import { mineHierarchy } from '../../graphs/hierarchy.js';
import { Budget } from '../../logic/budget.js';
import { InputError } from '../../logic/input-error.js';
import { MODEL_KINDS } from '../../numeric/kinds.js';
import { namesOf, sheetOf } from '../../numeric/read-table.js';
import { prepareTask } from '../../rules/evaluation/prepare.js';
import { solve } from '../../rules/evaluation/solve.js';
import { readTableText } from '../../runs/table-files.js';
import { holdsMolecules, loadDataset } from '../../tools/graph-files.js';
import { serveJob } from '../../tools/job.js';
import { readTask } from '../../tools/task-files.js';
import { fit } from '../../views/models/fitted.js';
import { report, summaryOf } from '../../views/patterns/report.js';
import { describeDiagnosis, describeProgram, describeWarnings, STOPS } from '../../views/programs.js';
import { counted } from '../../views/words.js';
import type { ToolResult } from '../api.js';
import type { ToolInput } from './run-tool.js';

await serveJob<ToolInput, ToolResult | readonly string[]>((input) =>
  ({ learn, mine, fit: fitModel, columns })[input.tool](input),
);

/** Several files make one input, as a folder of them does. */
function pathOf({ paths }: ToolInput): string {
  return paths.length === 1 ? paths[0] : dirname(paths[0]);
}

async function learn(input: ToolInput): Promise<ToolResult> {
  const deadline = performance.now() + 1000 * input.seconds;
  const task = await prepareTask(() => readTask(pathOf(input)));
  const solution = await solve(task, task, { noisy: input.noisy === true, deadline });
  return {
    summary: `Program: ${describeProgram(solution)}. ${STOPS[solution.stopped]}`,
    prolog: solution.program,
    text: [...describeWarnings(task.warnings), ...solution.diagnosis.map(describeDiagnosis)].join('\n'),
  };
}

async function mine(input: ToolInput): Promise<ToolResult> {
  const deadline = performance.now() + 1000 * input.seconds;
  const { dataset, format, notes } = await loadDataset(pathOf(input));
  const budget = new Budget(Infinity, () => performance.now() > deadline);
  const hierarchy = mineHierarchy(dataset, { budget });
  const { patterns } = hierarchy;
  return {
    summary: `${patterns.length === 0 ? 'No pattern occurs often enough' : `Found ${counted(patterns.length, 'pattern')}`}.${budget.cancelled ? ' Time ran out.' : ''}${notes.map((note) => ` ${note}`).join('')}`,
    patterns: patterns.map((pattern, i) => ({
      caption: `Pattern ${i + 1}: ${summaryOf(pattern)}`,
      graph: { vertices: pattern.vertices, edges: pattern.edges },
    })),
    text: report(dataset, hierarchy, { smiles: holdsMolecules(format) }),
  };
}

function tableOf({ paths }: ToolInput): string {
  if (paths.length !== 1) throw new InputError('fit takes one table');
  return paths[0];
}

async function columns(input: ToolInput): Promise<readonly string[]> {
  return namesOf(sheetOf(await readTableText(tableOf(input), {}, () => {}), {}));
}

async function fitModel(input: ToolInput): Promise<ToolResult> {
  const path = tableOf(input);
  const notes: string[] = [];
  const [table, target] = [await readTableText(path, {}, (note) => notes.push(note)), input.target || undefined];
  const fitted = fit(table, { target, model: MODEL_KINDS.find((kind) => kind === input.model), file: path });
  return {
    summary: [...notes, ...fitted.notes].join(' '),
    text: fitted.text,
    pictures: Object.entries(fitted.pictures()).map(([name, svg]) => ({ name, svg })),
  };
}
