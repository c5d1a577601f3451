import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '../shell.js';
import { PAGES, read } from './pages.js';

/** Those within the project, as a path from its root and an anchor. */
function linksOf(page: string) {
  const prose = read(page).prose.replaceAll(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => ({
    file: file ? posix.join(posix.dirname(page), file) : page,
    anchor,
  }));
}

/** As GitHub makes them. */
function anchorsOf(page: string) {
  const headings = [...read(page).prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replaceAll(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-'));
}

test.each(PAGES)('the links of %s resolve', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(join(CHECKOUT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(PAGES.slice(1).filter((page) => !linked.includes(page))).toEqual([]);
});
