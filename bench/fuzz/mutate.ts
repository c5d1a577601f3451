import type { Random } from '../../src/logic/random.js';

/** Text that readers of any format stumble on. */
const AWKWARD = [
  ...'\n\r\t "\'`\\%#,;:.|-_?()[]{}\0\ufeff\ufffd\u2028é😀'.split(''),
  ...'\r\n /* */ 0 -1 0.5 1e999 4294967296 99999999999999999999 NaN null true [] {} "" __proto__ constructor'.split(
    ' ',
  ),
];
const TOKEN = /\w+|\s+|[^]/g;
const MOST_EDITS = 4;
/** Enough for a cost that is exponential in a repeated part to show as a hang. */
const MOST_REPEATS = 40;

/** Makes inputs by editing a sample a few times, with material from all the samples. */
export function mutator(samples: readonly string[], random: Random): () => string {
  const tokens = [...new Set(samples.join('\n').match(TOKEN))];
  const token = (): string => random.pick(random.chance(0.3) ? AWKWARD : tokens);
  const edits: ((part: string, others: readonly string[]) => string)[] = [
    () => '',
    () => token(),
    (part) => token() + part,
    (part) => part.repeat(2 + random.int(random.chance(0.1) ? MOST_REPEATS : 1)),
    (_, others) => random.pick(others),
    (part, others) => part + random.pick(others),
    (part) => (part === part.toUpperCase() ? part.toLowerCase() : part.toUpperCase()),
  ];
  const cuts: ((text: string) => string[])[] = [
    (text) => text.split(''),
    (text) => text.match(TOKEN) ?? [],
    (text) => text.match(/\w+|\W+/g) ?? [],
    (text) => text.split(/(?<=\n)/),
  ];

  const edited = (text: string): string => {
    if (random.chance(0.03)) return text.slice(0, random.int(text.length + 1));
    const cut = random.pick(cuts);
    const parts = cut(text);
    const part = parts.splice(0, random.int(parts.length + 1)).join('');
    const span = parts.splice(0, random.chance(0.8) ? 1 : 1 + random.int(8)).join('');
    return part + random.pick(edits)(span, cut(random.pick(samples))) + parts.join('');
  };

  return () => {
    let text = random.pick(samples);
    for (let left = 1 + random.int(1 + random.int(MOST_EDITS)); left > 0; left--) text = edited(text);
    return text;
  };
}
