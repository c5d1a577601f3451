import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const BLOCK = /^```(\w*)(.*?)\n(.*?)^```$/gms;
/** Installing is left to .ci/installed, and benchmarks to those who measure. */
export const LEFT_OUT = /^(npm|pip|sbatch|parallel) /;

interface Block extends Partial<Record<'from' | 'by' | 'about' | 'only', string>> {
  language: string;
  code: string;
}

/** A page's blocks of code, with the attributes of their fences, and its prose without them. */
export function read(page: string) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const blocks = [...text.matchAll(BLOCK)].map(([, language, fence, code]): Block => {
    const attributes = [...fence.matchAll(/(\w+)=(?:"([^"]*)"|(\S+))/g)].map(([, key, quoted, word]) => [
      key,
      quoted ?? word,
    ]);
    return { language, code, ...Object.fromEntries(attributes) };
  });
  return { blocks, prose: text.replaceAll(BLOCK, '') };
}

/** Whether it quotes the agent. Then `npm run bench -- quotes` writes it, and no test reads its words. */
export function isGenerated({ from }: Block) {
  return from === 'output' || !!from?.endsWith('theory.pl');
}
