import { getNodeValue, parseTree, type Node, type ParseError } from 'jsonc-parser';
import { addNew } from '../../logic/collections.js';
import { InputError, type Place } from '../../logic/input-error.js';
import { jsonFaultText } from '../../logic/json.js';
import { linesOf, quote } from '../../logic/text.js';
import { listed } from '../../views/words.js';
import { checkCount } from '../plan.js';

/** A value in a JSON text with comments, which knows its place for messages. */
export class Field {
  private constructor(
    private readonly node: Node,
    /** What messages call it. */
    private readonly name: string,
    private readonly placeAt: (offset: number) => Place,
  ) {}

  /** Without a file, the text is not the user's own, so messages name no line. */
  static parse(text: string, name: string, file?: string): Field {
    const placeAt = (offset: number): Place => {
      const lines = linesOf(text.slice(0, offset));
      return file === undefined ? {} : { file, line: lines.length, column: lines.at(-1)!.length + 1 };
    };
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (tree && errors.length === 0) return new Field(tree, name, placeAt);
    throw new InputError(jsonFaultText(errors[0].error), placeAt(errors[0].offset));
  }

  get type(): Node['type'] {
    return this.node.type;
  }

  get value(): unknown {
    return getNodeValue(this.node);
  }

  fail(reason: string): never {
    throw new InputError(reason, this.placeAt(this.node.offset));
  }

  /** Runs a check, and gives this place to a fault that has no line of its own. */
  checking<T>(check: () => T): T {
    try {
      return check();
    } catch (error) {
      if (error instanceof InputError && error.place.line === undefined) this.fail(error.message);
      throw error;
    }
  }

  text(): string {
    const value: unknown = this.node.value;
    if (typeof value === 'string' && value.trim() !== '') return value;
    return this.fail(`${this.name} must be text in quotes, and not empty`);
  }

  count(least: number, most?: number): number {
    if (this.type !== 'number') this.fail(`${this.name} must be a number, without quotes`);
    const value = this.node.value as number;
    this.checking(() => checkCount(this.name, value, least, most));
    return value;
  }

  list(): Field[] {
    const items = this.type === 'array' ? this.node.children! : [];
    if (items.length === 0) this.fail(`${this.name} must be a list in square brackets, and not empty`);
    return items.map((item) => new Field(item, `each of ${this.name}`, this.placeAt));
  }

  entries(): { key: Field; name: string; field: Field }[] {
    if (this.type !== 'object') this.fail(`${this.name} must be an object in braces`);
    const entries = this.node.children!.map(({ children }) => {
      const [key, value] = children!;
      const name = key.value as string;
      return { key: new Field(key, 'a key', this.placeAt), name, field: new Field(value, quote(name), this.placeAt) };
    });
    refuseRepeats(entries.map(({ key }) => key));
    return entries;
  }

  /** An object that has no keys but these. */
  members<Key extends string>(known: readonly Key[]): Partial<Record<Key, Field>> {
    const entries = this.entries();
    const stray = entries.find(({ name }) => !known.includes(name as Key));
    stray?.key.fail(`${this.name} has no key ${quote(stray.name)}. Its keys are ${listed(known)}`);
    return Object.fromEntries(entries.map(({ name, field }) => [name, field])) as Partial<Record<Key, Field>>;
  }
}

export function refuseRepeats(fields: readonly Field[]): void {
  const seen = new Set<unknown>();
  for (const field of fields)
    if (!addNew(seen, field.value)) field.fail(`${quote(String(field.value))} is given twice`);
}
