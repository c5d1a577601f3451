import type { Stopped } from '../../agent/loop.js';
import { csvLine } from '../../logic/csv.js';
import type { Estimate } from '../../numeric/interval.js';
import { significant } from '../../numeric/statistics.js';
import { byWorld, MEASURES, type Group, type Measure, type RunResult } from './results.js';

/** As many as fit a wide terminal. The CSV files have all. */
const SHOWN: readonly Measure[] = ['episodes', 'steps', 'concepts', 'play_solved_percent', 'play_reward'];

export const LEGEND = "Each figure is mean ± half its 95% interval by Student's t (standard deviation).";

/** Markdown, with a table for each world. */
export function resultsText(groups: readonly Group[]): string {
  const tables = byWorld(groups).map((variants) => {
    const shown = SHOWN.filter((name) => variants.some(({ estimates }) => estimates[name]));
    const endings = [
      'converged' as const,
      ...(variants.some((group) => endedAs('stalled', group) > 0) ? ['stalled' as const] : []),
    ];
    const header = ['variant', 'runs', ...endings, ...shown.map((name) => name.replaceAll('_', ' '))];
    const rows = variants.map((group) => [
      group.variant,
      runsText(group),
      ...endings.map((ending) => String(endedAs(ending, group))),
      ...shown.map((name) => estimateText(group.estimates[name])),
    ]);
    return `## ${markdown(variants[0].world)}\n\n${markdownTable([header, ...rows])}`;
  });
  return `${[...tables, LEGEND].join('\n\n')}\n`;
}

export function endedAs(ending: Stopped, { finished }: Group): number {
  return finished.filter(({ stopped }) => stopped === ending).length;
}

export function runsText({ finished, failed }: Group): string {
  return `${finished.length}${failed > 0 ? ` (${failed} failed)` : ''}`;
}

/** With decimals enough for three digits of the largest part. */
export function estimateText(estimate: Estimate | undefined): string {
  if (!estimate) return '';
  const { mean, margin = 0, deviation } = estimate;
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(Math.max(Math.abs(mean), margin) || 1)));
  const text = (value: number): string => String(Number(value.toFixed(Math.min(decimals, 20))));
  return deviation === undefined ? text(mean) : `${text(mean)} ± ${text(margin)} (${text(deviation)})`;
}

/** The first row is the header. */
export function markdownTable(rows: readonly (readonly string[])[]): string {
  const [header, ...body] = rows.map((row) => row.map(markdown));
  const widths = header.map((title, at) => body.reduce((most, row) => Math.max(most, row[at].length), title.length));
  return [header, widths.map((width) => '-'.repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`)
    .join('\n');
}

function markdown(text: string): string {
  return text.replaceAll(/[\\|<[*`]/g, '\\$&');
}

export function runsCsv(runs: readonly RunResult[]): string {
  return csv([
    ['world', 'variant', 'seed', 'stopped', ...MEASURES, 'id', 'error'],
    ...runs.map((run) => [
      run.world,
      run.variant,
      run.seed,
      run.stopped,
      ...MEASURES.map((name) => (run.stopped === 'failed' ? undefined : run.measures[name])),
      run.id,
      run.stopped === 'failed' ? run.error : undefined,
    ]),
  ]);
}

export function summaryCsv(groups: readonly Group[]): string {
  const rows = groups.flatMap(({ world, variant, estimates }) =>
    MEASURES.flatMap((name) => {
      if (!estimates[name]) return [];
      const { count, mean, deviation, margin } = estimates[name];
      const [low, high] = margin === undefined ? [] : [mean - margin, mean + margin];
      return [[world, variant, name, count, mean, deviation, low, high]];
    }),
  );
  return csv([['world', 'variant', 'measure', 'runs', 'mean', 'deviation', 'low_95', 'high_95'], ...rows]);
}

function csv(rows: readonly (readonly (string | number | undefined)[])[]): string {
  // Twelve digits drop the noise of sums. The apostrophe keeps a spreadsheet from running text as a formula.
  const cell = (value: string | number = ''): string =>
    typeof value === 'number' ? String(significant(value, 12)) : value.replace(/^\s*[-=+@]/, "'$&");
  return rows.map((row) => `${csvLine(row.map((value) => cell(value)))}\n`).join('');
}
