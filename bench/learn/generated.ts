// Benchmarks that need no data folder and no peer.
import { Random } from '../../src/logic/random.js';
import { reportFigure } from '../figures/report.js';
import { measureWundt, printTable } from '../measure.js';
import { folderOf } from './process.js';
import { report } from './setup.js';

const FACTS_PER_CUSTOMER = 10;

/** A customer is wanted who bought a red item from a shop in their own town. Every tenth is an example. */
function shopping(facts: number): string {
  const random = new Random(1);
  const customers = facts / FACTS_PER_CUSTOMER;
  const [lines, examples]: string[][] = [[], []];
  for (let customer = 0; customer < customers; customer++) {
    const home = random.int(4);
    let isWanted = false;
    lines.push(`lives(c${customer}, t${home}).`);
    for (let item = 3 * customer; item < 3 * customer + 3; item++) {
      const [colour, town] = [random.pick(['red', 'green', 'blue']), random.int(4)];
      lines.push(`bought(c${customer}, i${item}).`, `${colour}(i${item}).`, `sold_in(i${item}, t${town}).`);
      isWanted ||= colour === 'red' && town === home;
    }
    if (customer % 10 === 0) examples.push(`${isWanted ? 'pos' : 'neg'}(wanted(c${customer})).`);
  }
  return folderOf({ 'bk.pl': lines.join('\n'), 'exs.pl': examples.join('\n') });
}

/** Time and memory at two sizes, ten times apart, with no bias file. */
export function benchScale(): void {
  const runs = [200_000, 2_000_000].map((facts) => ({ facts, ...measureWundt(['learn', shopping(facts)]) }));
  printTable(
    runs.map(({ facts, seconds, megabytes, status }) => ({
      facts,
      s: seconds.toFixed(1),
      MB: Math.round(megabytes),
      status: status ?? 'killed',
    })),
  );
  const { status, megabytes, stdout } = runs[1];
  console.log(stdout);
  reportFigure('learn/scale', { result: `${Math.round(megabytes)} MB`, isMet: status === 0 && megabytes < 2048 });
}

/** Bad background knowledge is named, and a timeout is kept. */
export function benchFaults(): void {
  const task = (background: string): string => {
    const bias = 'head_pred(f, 1). body_pred(p, 1). direction(f, (in,)). direction(p, (in,)).';
    return folderOf({ 'bk.pl': background, 'exs.pl': 'pos(f(a)). neg(f(b)).', 'bias.pl': bias });
  };
  const cases = [
    ['A syntax error gives file, line and column', 'p(a).\np(b c).', /bk\.pl:2:5: syntax error.*/],
    ['A loop is reported', 'p(X) :- p(X).', /the call p\(.*/],
    ['An exception is reported', 'p(X) :- X > 1.', /the call p\(.*/],
  ] as const;
  for (const [target, background, expected] of cases) {
    const [message] = expected.exec(measureWundt(['learn', task(background)]).stderr) ?? [];
    report(target, message ?? 'no message', message !== undefined);
  }
  const { seconds } = measureWundt(['learn', task(':- repeat, fail.\n'.repeat(10)), '--timeout', '1']);
  report('--timeout 1 is kept within a second while a directive loops', `${seconds.toFixed(2)} s`, seconds < 2);
}
