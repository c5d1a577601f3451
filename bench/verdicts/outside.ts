// Worlds that were written apart from the project, by their places in a folder, and what a judge must know of each.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Action, Observation } from '../../src/index.js';
import { ProcessWorld } from '../../src/worlds/process-world.js';
import type { Examination } from '../insight/judge.js';
import type { Subject } from './subject.js';

interface Entry extends Pick<Subject, 'ceiling' | 'slow'> {
  /** A file in the folder, and its arguments. */
  readonly line: string;
  /** Absent where the world is deterministic, with no hidden state, new names or numeric arguments. */
  readonly examination?: Examination;
}

const TWISTS = ['drift', 'blink', 'wander', 'idle', 'drift,blink,wander,idle'];
const unpredictable = (pattern: RegExp): Examination => ({ isIrrelevant: ([name]) => pattern.test(name) });
const tryEachLamp = ({ facts }: Observation): Action[] =>
  facts.flatMap(([name, lamp]) => (name === 'lamp' ? ['plug', 'press', 'off'].map((act): Action => [act, lamp]) : []));
const mixed = (name: string, examination?: Examination, more?: Partial<Entry>): [string, Entry] => [
  `mixed/${name}`,
  { line: `worlds/mixed/${name}.mjs`, examination, slow: true, ...more },
];
const fault = (line: string, examination?: Examination, more?: Partial<Entry>): [string, Entry] => [
  `faults/${line.replace(/\.\w+/, '').replaceAll(' ', '-')}`,
  { line: `faults/worlds/${line}`, examination, ...more },
];

const ENTRIES: readonly [string, Entry][] = [
  ['outside/blocks', { line: 'worlds/blocks.mjs' }],
  ...TWISTS.map((twist): [string, Entry] => [
    `twist/${twist.includes(',') ? 'all' : twist}`,
    {
      line: `worlds/twist.mjs ${twist} node worlds/blocks.mjs`,
      examination: /drift|wander/.test(twist) ? unpredictable(/^(gauge_\d|cat_on)$/) : undefined,
      slow: /drift|wander/.test(twist),
    },
  ]),
  mixed('bakery', {}, { slow: false }),
  mixed('chase', { chances: [0.5] }),
  // Twelve readings a step, each wrong once in a hundred, less three standard errors of the judge's sample.
  mixed('circuit', {}, { ceiling: 0.83 }),
  mixed('conveyor', { chances: [0.5, 0.5 / 3] }),
  mixed('crates'),
  mixed('crossing'),
  mixed('forge', { interchangeable: ['item'] }),
  mixed('rover', { chances: [0.6, 0.4], tolerance: 0.01 }),
  mixed('signpost', {}, { slow: false }),
  mixed('tabletop', { tolerance: 0.01 }),
  mixed('tanks', { tolerance: 0.01 }),
  fault('kettle.mjs'),
  fault('lamps.mjs noise', {}),
  fault('lamps.mjs delay 3', {}),
  fault('lamps.mjs counter 3', {}),
  fault('lamps.mjs wear 3', {}),
  fault('lamps.mjs change 60', { warmUp: 60 }),
  fault('lamps.mjs chance 0.7', { chances: [0.7] }),
  fault('lamps.mjs chance 0.98', { chances: [0.98] }),
  fault('lamps.mjs hidden 0.2', { probes: tryEachLamp }),
  fault('lamps.mjs rare 0.1'),
  fault('common_effect.py', { chances: [0.9, 0.1] }),
  fault('reach.py'),
  fault('kettle_delay.py', {}),
  fault('kettle_delay.py shown'),
  fault('names.mjs caps'),
  fault('names.mjs clash'),
  fault('scale.mjs n=3'),
  fault('scale.mjs n=3 num=2 drift=1', { ...unpredictable(/^x1$/), tolerance: 0.011 }, { slow: true }),
];

export function outsideSubjects(folder: string): Subject[] {
  const placed = (word: string): string => {
    if (!/\.(mjs|py)$/.test(word)) return word;
    if (!existsSync(resolve(folder, word))) throw new Error(`${folder} has no ${word}`);
    return JSON.stringify(resolve(folder, word));
  };
  return ENTRIES.map(([name, { line, ...rest }]) => {
    const command = [/^\S+\.py/.test(line) ? 'python3' : 'node', ...line.split(' ').map(placed)].join(' ');
    return { name, open: () => new ProcessWorld(command), exact: rest.examination ? undefined : command, ...rest };
  });
}
