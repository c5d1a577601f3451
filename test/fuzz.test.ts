import { expect, test } from 'vitest';
import { fuzz } from '../bench/fuzz/fuzz.js';
import { READERS } from '../bench/fuzz/readers.js';
import { InputError } from '../src/logic/input-error.js';

test.each(READERS)('$name gives a result, or an error with its place', async (reader) => {
  const { read, refused, faults } = await fuzz(reader, { inputs: 300 });
  expect(Object.fromEntries(faults)).toEqual({});
  expect(Math.min(read, refused)).toBeGreaterThan(0);
});

const fail = (error) => {
  throw error;
};

test.each([
  ['it crashes', () => JSON.parse('')],
  ['it crashes', async () => JSON.parse('')],
  ['it names no file', () => fail(new InputError('bad'))],
  ['it names no line', (file) => fail(new InputError('bad', { file }))],
  ['it names a line that is not there', (file) => fail(new InputError('bad', { file, line: 99 }))],
  ['it hangs', () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)],
])('the fuzzer notices that %s', async (fault, stumble) => {
  const reader = { name: 'weak', samples: ['abc'], read: (text, file) => text === 'abc' || stumble(file) };
  const { faults } = await fuzz(reader, { inputs: 20, hangSeconds: fault === 'it hangs' ? 0 : 20 });
  expect([...faults.keys()]).toEqual([expect.stringContaining(fault)]);
});
