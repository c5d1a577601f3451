import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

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
  'learn',
  'mine',
  'fit',
  'studio',
  'resume',
  'fuzz',
  'limits',
];

/** These measure nothing, so they run only when named. */
const TOOLS = ['quotes'];

const [suite, ...options] = process.argv.slice(2);
if (suite !== undefined && ![...SUITES, ...TOOLS].includes(suite)) {
  console.error(`Usage: npm run bench -- [${[...SUITES, ...TOOLS].join('|')}] [options]\nEach suite takes --help.`);
  process.exit(2);
}
for (const name of suite === undefined ? SUITES : [suite]) {
  const entry = fileURLToPath(new URL(`${name}/main.ts`, import.meta.url));
  const { status } = spawnSync(process.execPath, [...process.execArgv, entry, ...options], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = status ?? 1;
}
