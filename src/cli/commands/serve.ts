import type { Command } from 'commander';
import { examples, FIRST_RUN } from '../help.js';
import { say, warn } from '../progress.js';

const REQUEST = '{"op":"predict","facts":"before(a, l1), facing(l1)","action":"pick(a)"}';

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('predict, plan and act with a run, answering each JSON line of standard input with another')
    .argument('<run>', 'a run folder')
    .addHelpText('after', examples(FIRST_RUN, `echo '${REQUEST}' | wundt serve first`))
    .action(run);
}

async function run(folder: string): Promise<void> {
  const [{ serve }, { replyTo }, { createInterface }] = await Promise.all([
    import('../../runs/ask/server.js'),
    import('../../runs/ask/dialogue.js'),
    import('node:readline'),
  ]);
  const server = await serve(folder, { onWarning: warn });
  if (process.stdin.isTTY) say(`Type a request such as ${REQUEST}. Ctrl-D ends it.`);
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (process.stdout.destroyed) break;
    // `trim` also takes a byte-order mark away.
    if (line.trim() !== '') process.stdout.write(`${await replyTo(line.trim(), server)}\n`);
  }
}
