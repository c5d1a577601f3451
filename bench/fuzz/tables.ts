import { sheetOf, tableOf } from '../../src/numeric/read-table.js';
import type { Reader } from './fuzz.js';

export const TABLE_READERS: readonly Reader[] = [
  {
    name: 'table',
    samples: [
      'x,kind,y\n1,a,"1,200.5"\n2e3,"b ""c""",?\n-3,A,(4)\nTotal,,5%\n',
      '\ufeffPrices\r\n# a note\r\n;x;y\r\n;1,5;€ 1.200,00\r\n;;\r\n;2,500;n/a\r\n',
      'x  y\n1 2\n3 4\n',
      'x\ty\r1\t2\r3\t-\r',
    ],
    wholeFile: /^the file is empty|^the table has no rows/,
    read: (text, file) => tableOf(sheetOf(text, { file, expected: 'y' }), []),
  },
];
