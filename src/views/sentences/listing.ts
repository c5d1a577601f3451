import { TITLES, type Statement } from '../statement.js';
import { wrapped } from '../words.js';

const WIDTH = 100;

/** The statements as lines for the terminal, by kind. `most` cuts each kind short. */
export function told(statements: readonly Statement[], { most = Infinity, evidence = true } = {}): string[] {
  return Object.entries(TITLES).flatMap(([kind, title]) => {
    const all = statements.filter((each) => each.kind === kind);
    const lines = all
      .slice(0, most)
      .flatMap((each) => [
        ...wrapped(each.sentence, WIDTH, '  - ', '    '),
        ...(evidence && each.evidence ? wrapped(each.evidence, WIDTH, '    ') : []),
      ]);
    return all.length === 0
      ? []
      : ['', `${title}:`, ...lines, ...(all.length > most ? [`  and ${all.length - most} more`] : [])];
  });
}
