// Measures `wundt mine` as a user runs it. Every value comes from an outside judge, or else is marked as self-reported.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { editDistance } from '../../src/graphs/edit-distance.js';
import type { Measured } from '../figures/record.js';
import { allOf, countOf, reportFigure } from '../figures/report.js';
import { printTable } from '../measure.js';
import { clique, grid, planted, star, type Recipe } from './graphs.js';
import { Runner, type Tools } from './runner.js';

/** Graphs on which Subdue is faster than this say more about starting a process than about mining. */
const SLOW_SECONDS = 2;

const VARIATIONS: Record<string, Partial<Recipe>> = {
  '5 vertices, undirected': { size: 5, directed: false },
  '7 vertices, hubs': { size: 7, hubs: true },
  '8 vertices, few and skewed labels': { size: 8, vertexLabels: 4, edgeLabels: 3, skewedLabels: true, share: 0.2 },
  '10 vertices': { size: 10 },
};

const PARTS = { samples, plantedPatterns, inexact, oneLabel };

const flags = new Command('npm run bench -- mine')
  .option('--data <folder>', 'a folder of .g files, such as the samples of Subdue')
  .option('--judge <script>', 'a Node script that takes GRAPH.g and RESULT.json, and prints {"value": …}')
  .option('--subdue <command>', 'C Subdue, to compare with')
  .option('--cap <seconds>', 'how long Subdue may take for one graph', Number, 120)
  .option('--edges <n>', 'the largest planted graph', Number, 1_000_000)
  .option('--seed <n>', 'for the generated graphs', Number, 1)
  .addOption(new Option('--only <parts...>', 'run only these').choices(Object.keys(PARTS)))
  .parse()
  .opts<Tools & { data?: string; edges: number; seed: number; only?: string[] }>();

const folder = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
const runner = new Runner(folder, flags);
try {
  if (!flags.judge)
    console.log('No --judge was given, so values are self-reported, and planted copies are not scored.\n');
  for (const [name, part] of Object.entries(PARTS)) if (flags.only?.includes(name) ?? true) part();
} finally {
  rmSync(folder, { recursive: true });
}

function check(met: boolean, target: string): void {
  console.log(`${met ? 'Met' : 'MISSED'}: ${target}\n`);
  if (!met) process.exitCode = 1;
}

function checkFigure(id: string, measured: Measured): void {
  reportFigure(id, measured);
  if (measured.isMet === false) process.exitCode = 1;
}

function samples(): void {
  const { data } = flags;
  if (data === undefined) return;
  const results = readdirSync(data)
    .filter((name) => name.endsWith('.g') && !/^XN/m.test(readFileSync(join(data, name), 'utf8')))
    .map((name) => ({ name, ours: runner.wundt(join(data, name)), peer: runner.subdue(join(data, name)) }));
  printTable(
    results.map(({ name, ours, peer }) => ({
      graph: name,
      value: ours.value.toFixed(5),
      seconds: ours.seconds.toFixed(2),
      "Subdue's value": peer?.value?.toFixed(5) ?? '-',
      "Subdue's seconds": peer?.seconds.toFixed(2) ?? '-',
    })),
  );
  if (!flags.subdue) return;
  const finished = results.filter(({ peer }) => peer?.value !== undefined);
  // Subdue prints six digits.
  checkFigure(
    'mine/value',
    allOf(finished, ({ ours, peer }) => ours.value >= peer!.value! - 1e-5),
  );
  const slow = results.filter(({ peer }) => peer!.seconds > SLOW_SECONDS);
  const ratios = slow.map(({ ours, peer }) => peer!.seconds / ours.seconds);
  const told = slow.map(
    ({ name, peer }, i) => `${name} ${peer!.value === undefined ? 'over ' : ''}${ratios[i].toFixed(1)}`,
  );
  if (slow.length > 0) checkFigure('mine/speed', { result: told.join(', '), isMet: Math.min(...ratios) >= 10 });
}

function plantedPatterns(): void {
  const results = Object.entries(VARIATIONS).flatMap(([name, variation], i) => {
    const rows = [];
    for (let edges = 1000, before = Infinity; edges <= flags.edges; edges *= 10) {
      const { graph, pattern, copies } = planted({ seed: flags.seed + i, edges, size: 5, ...variation });
      const file = runner.write(graph);
      const { value, seconds, megabytes } = runner.wundt(file);
      rows.push({
        name,
        edges,
        value,
        wanted: runner.judge(file, { ...pattern, instances: copies }),
        seconds,
        megabytes,
        growth: seconds / before,
      });
      before = seconds;
    }
    return rows;
  });
  printTable(
    results.map(({ name, edges, value, wanted, seconds, megabytes }) => ({
      pattern: name,
      edges,
      value: value.toFixed(4),
      "of the copies' value": wanted ? `${((100 * value) / wanted).toFixed(1)}%` : '-',
      seconds: seconds.toFixed(2),
      MB: megabytes.toFixed(0),
    })),
  );
  if (flags.judge)
    checkFigure(
      'mine/planted',
      allOf(results, ({ value, wanted = 0 }) => value >= 0.99 * wanted),
    );
  const [seconds, megabytes] = (['seconds', 'megabytes'] as const).map((key) =>
    Math.max(...results.map((result) => result[key])),
  );
  checkFigure('mine/size', {
    result: `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`,
    isMet: seconds < 30 && megabytes < 2048,
  });
  const growth = Math.max(...results.map((result) => result.growth));
  check(growth <= 15, `ten times the edges cost at most 15 times the time: ${growth.toFixed(1)} times at worst`);
}

/** Half of the copies have one wrong label. The judge knows exact instances only, so these values are self-reported. */
function inexact(): void {
  const threshold = ['-threshold', '0.15'];
  const rows = [5, 7, 10].map((size) => {
    const { graph, pattern, copies } = planted({ seed: flags.seed + size, edges: 500, size, damaged: 0.5 });
    const file = runner.write(graph);
    const [ours, peer] = [runner.wundt(file, threshold, 'self-reported'), runner.subdue(file, threshold)];
    return {
      vertices: size,
      copies: copies.length,
      'edits from the pattern': ours.best ? editDistance(ours.best, pattern) : Infinity,
      instances: ours.best?.instances.length ?? 0,
      seconds: ours.seconds.toFixed(2),
      "Subdue's edits": peer?.best ? editDistance(peer.best, pattern) : '-',
      "Subdue's instances": peer?.instances ?? '-',
      "Subdue's seconds": peer?.seconds.toFixed(2) ?? '-',
    };
  });
  printTable(rows);
  checkFigure('mine/inexact', {
    ...allOf(rows, (row) => row['edits from the pattern'] === 0),
    peer: flags.subdue && `Subdue ${countOf(rows, (row) => row["Subdue's edits"] === 0)}`,
  });
}

function oneLabel(): void {
  const graphs = { star: star(100_000), clique: clique(450), grid: grid(225) };
  const results = Object.entries(graphs).map(([name, graph]) => ({
    name,
    edges: graph.edges.length,
    ...runner.wundt(runner.write(graph)),
  }));
  printTable(
    results.map(({ name, edges, value, seconds, megabytes }) => ({
      graph: name,
      edges,
      value: value.toFixed(4),
      seconds: seconds.toFixed(2),
      MB: megabytes.toFixed(0),
    })),
  );
  check(
    results.every(({ seconds, megabytes }) => seconds < 30 && megabytes < 2048),
    'graphs with one label take under 30 s and 2 GB',
  );
}
