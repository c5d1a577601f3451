import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT } from '../shell.js';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(CHECKOUT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

const BLOCK = /^```(\w*)(?: from=(\S+))?\n(.*?)^```$/gms;

/** A page's blocks of code, and its prose without them. */
export function read(page: string) {
  const text = readFileSync(join(CHECKOUT, page), 'utf8');
  const blocks = [...text.matchAll(BLOCK)].map(([, language, from, code]) => ({ language, from, code }));
  return { blocks, prose: text.replaceAll(BLOCK, '') };
}
