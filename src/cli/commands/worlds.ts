import type { Command } from 'commander';
import { aligned } from '../../views/words.js';
import { BUILT_IN } from '../../worlds/built-in.js';
import { examples } from '../help.js';

export function addWorldsCommand(program: Command): void {
  program
    .command('worlds')
    .description('list the built-in worlds')
    .addHelpText('after', examples('wundt worlds'))
    .action(run);
}

function run(): void {
  const rows = BUILT_IN.map(({ name, size, summary }) => [
    name,
    size ? `${size.usual} (${size.least} to ${size.most})` : '',
    summary,
  ]);
  console.log(aligned([['World', 'Size', 'What there is to discover'], ...rows]).join('\n'));
  console.error('\nA name may end in a size, as in: wundt discover towers:6');
}
