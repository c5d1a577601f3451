// Each tool reads its files with the reader of its command, and runs with the command's defaults.
import { dirname } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { loadDataset } from '../../cli/mine/load.js';
import { describeDiagnosis, describeScore, describeWarnings, STOPS } from '../../cli/learn/messages.js';
import { readTask } from '../../cli/learn/task-files.js';
import { mineHierarchy } from '../../graphs/hierarchy.js';
import { Budget } from '../../logic/budget.js';
import { InputError } from '../../logic/input-error.js';
import { MODEL_KINDS } from '../../numeric/kinds.js';
import { namesOf, sheetOf } from '../../numeric/read-table.js';
import { prepareTask } from '../../rules/evaluation/prepare.js';
import { solve } from '../../rules/evaluation/solve.js';
import { readText } from '../../runs/files.js';
import { fit } from '../../views/models/library.js';
import { report, summaryOf } from '../../views/patterns/report.js';
import { counted } from '../../views/words.js';
import type { ToolResult } from '../api.js';
import type { ToolInput, ToolOutput } from './run-tool.js';

const input = workerData as ToolInput;
const deadline = performance.now() + 1000 * input.seconds;
/** Several files make one input, as a folder of them does. */
const path = input.paths.length === 1 ? input.paths[0] : dirname(input.paths[0]);

async function learn(): Promise<ToolResult> {
  const task = await prepareTask(() => readTask(path));
  const { program, size, score, stopped, diagnosis } = await solve(task, task, {
    noisy: input.noisy === true,
    deadline,
  });
  return {
    summary: `Program: ${counted(size, 'literal')}, ${describeScore(score)}. ${STOPS[stopped]}`,
    prolog: program,
    text: [...describeWarnings(task.warnings), ...diagnosis.map(describeDiagnosis)].join('\n'),
  };
}

async function mine(): Promise<ToolResult> {
  const { dataset } = await loadDataset(path, { eval: 'mdl', iterations: 1, output: 2 });
  const budget = new Budget(Infinity, () => performance.now() > deadline);
  const hierarchy = mineHierarchy(dataset, { budget });
  const { patterns } = hierarchy;
  return {
    summary: `${patterns.length === 0 ? 'No pattern occurs often enough' : `Found ${counted(patterns.length, 'pattern')}`}.${budget.cancelled ? ' Time ran out.' : ''}`,
    patterns: patterns.map((pattern, i) => ({
      caption: `Pattern ${i + 1}: ${summaryOf(pattern)}`,
      graph: { vertices: pattern.vertices, edges: pattern.edges },
    })),
    text: report(dataset, hierarchy, false),
  };
}

function fitModel(): ToolResult {
  if (input.paths.length > 1) throw new InputError('fit takes one table');
  const [table, target] = [readText(path), input.target || undefined];
  const fitted = fit(table, { target, model: MODEL_KINDS.find((kind) => kind === input.model), file: path });
  return {
    summary: fitted.notes.join(' '),
    text: fitted.text,
    pictures: Object.entries(fitted.pictures()).map(([name, svg]) => ({ caption: `The ${name}`, svg })),
    columns: namesOf(sheetOf(table, { expected: target })),
  };
}

const tools = { learn, mine, fit: fitModel };
const send = (output: ToolOutput): void => parentPort!.postMessage(output);
try {
  send({ result: await tools[input.tool]() });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  send({ refusal: error.message });
}
