import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ROOT } from '../test/docs/pages.js';
import { ORIGIN, originOf } from './figures/origin.js';
import { readRecord } from './figures/record.js';
import { PAGE, withTable } from './figures/table.js';

const SUITES = [
  'commands',
  'discover',
  'insight',
  'xpero',
  'gate',
  'verdicts',
  'mixtures',
  'gym',
  'pddl',
  'predicators',
  'games',
  'learn',
  'mine',
  'fit',
  'studio',
  'resume',
  'fuzz',
  'limits',
];

/** These measure nothing, so they run only when named. `table` only writes the table from the record. */
const TOOLS = ['quotes', 'table'];

const [suite, ...options] = process.argv.slice(2);
if (suite !== undefined && ![...SUITES, ...TOOLS].includes(suite)) {
  console.error(`Usage: npm run bench -- [${[...SUITES, ...TOOLS].join('|')}] [options]\nEach suite takes --help.`);
  process.exit(2);
}
for (const name of suite === undefined ? SUITES : [suite]) {
  if (name !== 'table') run(name);
  const page = join(ROOT, PAGE);
  writeFileSync(page, withTable(readFileSync(page, 'utf8'), readRecord()));
}

function run(name: string): void {
  const origin = originOf([name, ...options]);
  if (!origin && SUITES.includes(name)) console.error('No commit holds this code, so no figure goes on record.');
  const entry = fileURLToPath(new URL(`${name}/main.ts`, import.meta.url));
  const env = { ...process.env, [ORIGIN]: origin && JSON.stringify(origin) };
  const { status } = spawnSync(process.execPath, [...process.execArgv, entry, ...options], { stdio: 'inherit', env });
  if (status !== 0) process.exitCode = status ?? 1;
}
