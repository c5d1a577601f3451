import { findNodeAtLocation, parseTree, visit } from 'jsonc-parser';
import { InputError } from '../../logic/input-error.js';
import { jsonFaultText } from '../../logic/json.js';
import { lineAt } from '../../logic/text.js';
import type { Dataset } from '../graph.js';
import type { ReadOptions } from './builder.js';
import { readObjects, type Path } from './objects.js';

/** `JSON.parse` is fast but names no line, so a second parser runs once something is wrong. */
export function readJson(text: string, options: ReadOptions = {}): Dataset {
  const { file } = options;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw syntaxFault(text, file);
  }
  return readObjects(value, options, (path) => ({ file, line: lineOf(text, path) }));
}

function syntaxFault(text: string, file?: string): InputError {
  let fault = new InputError('not valid JSON', { file });
  try {
    const onError = (code: number, offset: number): never => {
      throw (fault = new InputError(jsonFaultText(code), { file, line: lineAt(text, offset) }));
    };
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // The first fault ends the visit, and so does nesting too deep for the stack.
  }
  return fault;
}

function lineOf(text: string, path: Path): number | undefined {
  try {
    const tree = parseTree(text);
    const node = tree && (findNodeAtLocation(tree, [...path]) ?? findNodeAtLocation(tree, path.slice(0, -1)));
    return node && lineAt(text, node.offset);
  } catch {
    // Nested too deeply to say.
    return undefined;
  }
}
