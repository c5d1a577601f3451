// Rewrites what the docs quote of the agent, from the commands on the same page. The fences say what to quote:
//   from=RUN/theory.pl              its concepts and laws, without the comments
//   from=RUN/theory.pl about=A,B    only the laws that mention one of these words, and the concepts that they need
//   from=RUN/theory.pl only=KIND    only its statements of that kind, such as concept
//   from=output by="COMMAND"        what the command prints
import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { Command } from 'commander';
import type { Explanation } from '../../src/index.js';
import { BLOCK, isGenerated, LEFT_OUT, PAGES, read, ROOT } from '../../test/docs/pages.js';
import { COMMAND } from '../measure.js';

type Statements = Explanation['statements'];

const command = new Command('npm run bench -- quotes')
  .argument('[pages...]', 'such as README.md or docs/xpero.md', PAGES)
  .option('--check', 'change nothing, and fail if a page is out of date')
  .parse();
const { check } = command.opts<{ check?: true }>();

for (const page of (command.processedArgs[0] as string[]).filter((each) => read(each).blocks.some(isGenerated))) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const quotes = quotesOf(page);
  const fresh = text.replaceAll(BLOCK, (block: string) => {
    const quote = quotes.shift();
    return quote === undefined ? block : `${block.split('\n')[0]}\n${quote.trim()}\n\`\`\``;
  });
  console.log(`${page}: ${fresh === text ? 'up to date' : check ? 'out of date' : 'rewritten'}`);
  if (!check) writeFileSync(join(ROOT, page), fresh);
  else if (fresh !== text) process.exitCode = 1;
}

/** For each block of the page, its new text if it is generated. */
function quotesOf(page: string): (string | undefined)[] {
  const cwd = mkdtempSync(join(tmpdir(), 'wundt-bench-'));
  const bin = join(cwd, 'node_modules/.bin');
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  const run = (line: string): string =>
    execSync(line.replaceAll('npx wundt', 'wundt'), { cwd, env, encoding: 'utf8', stdio: 'pipe', shell: 'bash' });
  try {
    mkdirSync(bin, { recursive: true });
    symlinkSync(ROOT, join(cwd, 'node_modules/wundt'));
    symlinkSync(COMMAND, join(bin, 'wundt'));
    cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
    const { blocks } = read(page);
    return blocks.slice(0, blocks.findLastIndex(isGenerated) + 1).map((block) => {
      const { language, from, code, by, about, only } = block;
      if (language === 'sh')
        code
          .split('\n')
          .filter((line) => line && !LEFT_OUT.test(line) && !/wundt (studio|act) /.test(line))
          .forEach(run);
      if (!isGenerated(block)) return undefined;
      if (from === 'output' && !by) throw new Error(`${page}: a block with from=output needs by="COMMAND"`);
      const quote = by
        ? run(by)
        : listing((JSON.parse(run(`wundt explain ${dirname(from!)} --json`)) as Explanation).statements, about, only);
      if (!quote.trim()) throw new Error(`${page}: there is nothing to quote from ${by ?? from}`);
      return quote;
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function listing(statements: Statements, about?: string, only?: string): string {
  const mentions = (code: string, word: string): boolean => code.split(/\W+/).includes(word);
  const kinds = only ? [only] : about ? ['law'] : ['concept', 'law'];
  const chosen = new Set(
    statements.filter(
      ({ kind, code }) => kinds.includes(kind) && (about?.split(',').some((word) => mentions(code, word)) ?? true),
    ),
  );
  for (const { code } of chosen) {
    for (const other of statements) if (other.concept && mentions(code, other.concept.name)) chosen.add(other);
  }
  return statements.flatMap((each) => (chosen.has(each) ? each.code : [])).join('\n');
}
