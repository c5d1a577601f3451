import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readDesign, tasksIn } from '../../../src/runs/experiment/design.js';
import { scratch } from '../../command.js';

test('crosses worlds, variants and seeds, and the later place wins', () => {
  const { tasks } = readDesign({
    steps: 10,
    settings: { alpha: 0.5, gamma: 0.5 },
    seeds: [4, 0],
    worlds: { a: 'mobility', b: { builtIn: 'stability', steps: 20, settings: { gamma: 0.6 }, variants: ['y'] } },
    variants: { x: { steps: 30 }, y: { settings: { alpha: 0.7 } } },
  });
  const row = ({ world, variant, seed, options: { method, steps, settings } }) =>
    [world, variant, seed, method, steps, settings.alpha, settings.gamma].join(' ');
  expect(tasks.map(row)).toEqual([
    'a x 4 adc 30 0.5 0.5',
    'a x 0 adc 30 0.5 0.5',
    'a y 4 adc 10 0.7 0.5',
    'a y 0 adc 10 0.7 0.5',
    'b y 4 adc 20 0.7 0.6',
    'b y 0 adc 20 0.7 0.6',
  ]);
});

test.each([
  ['', '1:1: not valid JSON: value expected'],
  ['{"worlds": ["tool"]\r\n "seeds": 3}', '2:2: not valid JSON: comma expected'],
  ['{\n"world": []}', '2:1: an experiment has no key "world". Its keys are worlds, variants, seeds, method,'],
  ['{"seeds": 3}', '1:1: an experiment needs "worlds"'],
  ['{"worlds": ["tool",\n"tools"]}', '2:1: there is no built-in world "tools"'],
  ['{"worlds": {"a": {"exec": "x", "gym": "y"}}}', '1:18: a world needs exactly one of the keys builtIn, exec,'],
  ['{"worlds": {"a": {"exec": "x", "stepLimit": 3}}}', '1:32: "a" has no key "stepLimit". Its keys are exec,'],
  ['{"worlds": {"a": {"pddl": "none.pddl"}}}', '1:27: none.pddl: no such file'],
  ['{"worlds": ["tool"], "seeds": [1, 2, 1]}', '1:38: "1" is given twice'],
  ['{"worlds": ["tool"], "steps": "5"}', '1:31: "steps" must be a number'],
  ['{"worlds": ["tool"], "variants": {"a": {},\n"a": {}}}', '2:1: "a" is given twice'],
  [
    '{"worlds": ["tool"], "variants": {"a": {"settings": {\n"gamma": 2}}}}',
    '2:10: the setting gamma must be from 0 to 1',
  ],
  [
    '{"worlds": ["tool"], "settings": {\n"gama": 1}}',
    /2:1: "settings" has no key "gama". Its keys are .*invention.*gamma/,
  ],
  [
    '{"worlds": ["tool"], "method": "insight", "variants": {\n"a": {"settings": {"gamma": 1}}}}',
    '2:6: the option "gamma" belongs',
  ],
  ['{"worlds": {"a": {"builtIn": "tool", "variants": ["b"]}}}', '1:51: there is no variant "b"'],
  ['{"worlds": ["tool", "train"], "seeds": 60000}', '1:21: an experiment has at most 100000 runs'],
])('refuses %j', (text, message) => {
  expect(() => tasksIn(text, '.', 'e.json')).toThrow(typeof message === 'string' ? `e.json:${message}` : message);
});

test('refuses nesting past the stack', () => {
  expect(() => tasksIn('['.repeat(500_000), '.', 'e.json')).toThrow('e.json: brackets are nested too deeply');
});

test('knows a run by all that decides it, and not by its names', () => {
  const files = { 'my world.py': '1', 'states.pl': '1', 'see.py': '1', 'log.txt': '1' };
  const folder = scratch(files);
  const idOf = (world, name = 'a') => tasksIn(JSON.stringify({ seeds: 1, worlds: { [name]: world } }), folder)[0].id;
  const program = { exec: 'python3 "my world.py" 2>> log.txt', states: 'states.pl' };
  const ids = () => [idOf(program), idOf({ gym: 'Taxi-v3', perceive: 'see.py' })];
  const changes = Object.keys(files).map((file) => {
    const before = ids();
    writeFileSync(join(folder, file), '2');
    return ids().some((id, i) => id !== before[i]);
  });
  expect(changes).toEqual([true, true, true, false]);

  const others = [{}, { steps: 5 }, { episodes: 5 }, { play: 5 }, { settings: { alpha: 1 } }, { exec: 'other' }];
  expect(new Set(others.map((change) => idOf({ ...program, ...change }))).size).toBe(others.length);
  expect(idOf({ ...program, method: 'adc', settings: { alpha: 0.1 } }, 'renamed')).toBe(idOf(program));
});

test('reads the examples', () => {
  expect(readDesign('examples/methods.jsonc').tasks).toHaveLength(21);
  expect(readDesign('examples/paper.jsonc').tasks).toHaveLength(190);
  expect(readDesign('examples/paper.jsonc', 2).tasks).toHaveLength(38);
});
