import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const LIBRARIES = ['preact', 'three', '@dagrejs/dagre', '@dagrejs/graphlib'];
const TYPEFACES = ['@fontsource-variable/inter', '@fontsource/jetbrains-mono'];

test.each([
  ['cli/bundled.txt', ['commander', 'csv-parse', 'pure-rand']],
  ['page/report.js', LIBRARIES],
  ['page/studio.js', LIBRARIES],
  ['page/report.css', TYPEFACES],
  ['page/studio.css', TYPEFACES],
])('dist/%s carries the licence of each package in it', (file, packages) => {
  const notices = readFileSync(`dist/${file}`, 'utf8').split('Notice of ').slice(1);
  const licensed = notices.filter((text) => /permission is hereby granted/i.test(text));
  expect(licensed.map((text) => text.split('\n')[0]).sort()).toEqual(packages.toSorted());
});
