import type { Command } from 'commander';
import { BUILT_IN } from '../../worlds/built-in.js';

export function addWorldsCommand(program: Command): void {
  program
    .command('worlds')
    .description('list the built-in worlds')
    .addHelpText(
      'after',
      '\nA name may end in a size.\n\nExamples:\n  wundt discover towers --out runs/towers\n  wundt act runs/towers towers:8',
    )
    .action(run);
}

function run(): void {
  const rows = [
    ['World', 'Size', 'What there is to discover'],
    ...BUILT_IN.map(({ name, size, summary }) => [
      name,
      size ? `${size.usual} (${size.least} to ${size.most})` : '',
      summary,
    ]),
  ];
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column].length));
  for (const [name, size, summary] of rows)
    console.log(`${name.padEnd(widthOf(0))}  ${size.padEnd(widthOf(1))}  ${summary}`);
}
