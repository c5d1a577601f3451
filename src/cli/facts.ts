import { statSync } from 'node:fs';
import { readText } from '../runs/files.js';

/** Facts hold brackets or signs, unless they are bare names. A path holds a slash, or a dot before its end. */
const PATH = /^(?!\\\+)[^([{,=<>]*(?:[/\\]|\.\w)[^([{,=<>]*$/;

/** The value of an option that takes facts, or a file of them. */
export function textOrFile(given: string | undefined): { text?: string; file?: string } {
  if (given === undefined) return {};
  return PATH.test(given) || isFile(given) ? { text: readText(given), file: given } : { text: given };
}

function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}
