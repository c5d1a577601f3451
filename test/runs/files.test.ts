import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decoded, readText } from '../../src/runs/files.js';
import { openLog } from '../../src/runs/logs/open-log.js';
import { scratch } from '../command.js';

function saved(bytes: Buffer): string {
  const file = join(scratch(), 'saved');
  writeFileSync(file, bytes);
  return file;
}

test('a byte-order mark decides, wherever the chunks are cut', () => {
  const texts = fc.string({ unit: 'grapheme' });
  fc.assert(
    fc.property(texts, fc.nat(2), fc.integer({ min: 3, max: 20 }), (text, kind, cut) => {
      const wide = Buffer.from(`\uFEFF${text}`, 'utf16le');
      const bytes = [Buffer.from(`\uFEFF${text}`), wide, Buffer.from(wide).swap16()][kind];
      expect([...decoded([bytes.subarray(0, cut), bytes.subarray(cut)], 'f', 'shift_jis')].join('')).toBe(text);
    }),
    { seed: 1 },
  );
});

test('bytes of another encoding are refused at their line, unless it is named', () => {
  const file = saved(Buffer.from('name,price\nLee,1\nG\xE4rtner,\x802\n', 'latin1'));
  expect(() => readText(file)).toThrow(/saved:3: these bytes are not UTF-8.*--encoding/);
  expect(readText(file, 'windows-1252')).toContain('Gärtner,€2');
  expect(() => readText(file, 'klingon')).toThrow('there is no encoding "klingon"');
  expect(() => readText(saved(Buffer.from('caf\xE9', 'latin1')))).toThrow('not UTF-8');
  const unmarked = saved(Buffer.from('a,b\n', 'utf16le'));
  expect(() => readText(unmarked)).toThrow('--encoding utf-16le');
  expect(readText(unmarked, 'utf-16le')).toBe('a,b\n');
});

test('JSON lines are decoded alike, and may be cut off within a character', async () => {
  const lines =
    '{"protocol":1,"name":"w","predicates":{"at":["room"]},"actions":{"wait":[]}}\n' +
    '{"request":{"op":"reset","seed":1},"reply":{"facts":[["at","küche"]]}}\n';
  const factsIn = async (bytes: Buffer) =>
    [...(await openLog(saved(bytes), () => {})).entries].map(({ observation }) => observation.facts);
  expect(await factsIn(Buffer.from(`\uFEFF${lines}`, 'utf16le'))).toEqual([[['at', 'küche']]]);
  expect(await factsIn(Buffer.from(`${lines}{"ü`).subarray(0, -1))).toEqual([[['at', 'küche']]]);
  await expect(factsIn(Buffer.from(lines, 'latin1'))).rejects.toThrow(/:2: these bytes/);
});
