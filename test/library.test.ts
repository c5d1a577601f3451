import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as library from '../src/index.js';

test('its page names all that the library exports', () => {
  const page = readFileSync('docs/library.md', 'utf8');
  expect(Object.keys(library).filter((name) => !new RegExp(`\`${name}[(\`]`).test(page))).toEqual([]);
});

test.each([[undefined], [{}], [{ world: 'towers' }], [{ pddl: 'domain.pddl' }]])('%j is refused as a world', (world) =>
  expect(library.discover(world)).rejects.toThrow(/^a world is a built-in name/),
);
