// Does what each page says, in order, in a project that has the package installed and its examples copied.
//   ```sh               Each line must succeed.
//   ```console          Each line after `$ ` must print exactly what follows it.
//   ```ts               Must run, and have right types.
//   ```python           Must run, after the page's earlier ones.
//   ```any from=FILE    Each clause or paragraph is quoted from that file. Of what quotes the agent, which
//                       bench/quotes writes, only the source must be there.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { CHECKOUT, project, type } from '../shell.js';
import { isGenerated, LEFT_OUT, PAGES, read } from './pages.js';

/** These take a second or two, and need only Node. With DOCS=all, as in CI, the other pages run too. */
const QUICK = ['learn', 'mine', 'logs', 'worlds'].map((name) => `docs/${name}.md`);
const NEED_PYTHON = ['docs/gym.md', 'docs/python.md'];
const TSC = `"${CHECKOUT}/node_modules/.bin/tsc" --noEmit --strict --module nodenext --target es2023 --types node --typeRoots "${CHECKOUT}/node_modules/@types"`;

const flowing = (text: string) => text.trim().replaceAll(/\s+/g, ' ');
const isRun = ({ language, from }) => from !== undefined || ['sh', 'console', 'ts', 'python'].includes(language);
const pages = (process.env.DOCS === 'all' ? PAGES : QUICK)
  .filter((page) => !NEED_PYTHON.includes(page) || process.env.GYM_PYTHON)
  .filter((page) => read(page).blocks.some(isRun));

test.each(pages)('the examples of %s work', { timeout: 1_800_000 }, async (page) => {
  const folder = project();
  cpSync(join(CHECKOUT, 'examples'), join(folder, 'examples'), { recursive: true });
  const run = async (line: string) => {
    const { status, stdout, stderr } = await type(line, folder);
    expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  };

  for (const block of read(page).blocks) {
    const { language, from, code } = block;
    if (isGenerated(block)) {
      if (from !== 'output') expect.soft(existsSync(join(folder, from)), from).toBe(true);
    } else if (from !== undefined) {
      const source = readFileSync(join(folder, from), 'utf8');
      const strays = code.split(/(?<=\.)\n|\n\n/).filter((part) => !flowing(source).includes(flowing(part)));
      expect.soft(strays, `not in ${from}:\n${source}`).toEqual([]);
    } else if (language === 'sh') {
      for (const line of code.trim().split('\n')) if (!LEFT_OUT.test(line)) await run(line);
    } else if (language === 'console') {
      for (const [, line, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm))
        expect.soft(await run(line), line).toBe(shown);
    } else if (language === 'ts') {
      writeFileSync(join(folder, 'example.ts'), code);
      writeFileSync(join(folder, 'example.js'), transformSync(code, { loader: 'ts' }).code);
      await run(`${TSC} example.ts && node example.js`);
    }
  }
  const script = read(page).blocks.filter(({ language, from }) => language === 'python' && from === undefined);
  if (script.length === 0) return;
  writeFileSync(join(folder, 'example.py'), script.map(({ code }) => code).join('\n'));
  await run('python example.py');
});
