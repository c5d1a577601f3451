// The suites of the agent know it only as its users do: by the built package's exports, summary.json and theory.pl.
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type * as wundt from '../src/index.js';

export type Library = typeof wundt;

const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));

export function libraryOf(checkout = CHECKOUT): Promise<Library> {
  return import(pathToFileURL(resolve(checkout, 'dist/index.js')).href) as Promise<Library>;
}
