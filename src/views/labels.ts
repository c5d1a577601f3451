// The built-in worlds end their names in a mark of the episode, as in `o1_hzday`, which a picture has no room for.
import { grouped } from '../logic/collections.js';

const MARK = /(?<=^[a-z]+\d+)_[a-z\d]+$/;

/** The label of each name: without its mark, unless another name would then look the same. */
export function labelsOf(names: Iterable<string>): Map<string, string> {
  const alike = grouped(new Set(names), (name) => name.replace(MARK, ''));
  return new Map([...alike].flatMap(([stem, own]) => own.map((name) => [name, own.length > 1 ? name : stem] as const)));
}
