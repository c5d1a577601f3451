// Serves a symbolic world over the protocol: serve.ts NAME [--size N] [--drop P] [--garble P] [--clutter] [--rename]
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import type { Action, World } from '../../../src/agent/world.js';
import { cluttered, misperceived, renamed } from './disguises.js';
import { symbolicWorld } from './index.js';

type Request = { op: 'describe' } | { op: 'reset'; seed: number } | { op: 'step'; action: Action };

const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
const options = { size: text, drop: text, garble: text, clutter: flag, rename: flag };
const { values, positionals } = parseArgs({ options, allowPositionals: true });

let world: World = symbolicWorld(positionals[0], values.size ? Number(values.size) : undefined);
if (values.drop) world = misperceived(world, Number(values.drop), 'dropped');
if (values.garble) world = misperceived(world, Number(values.garble), 'replaced');
if (values.clutter) world = cluttered(world);
if (values.rename) world = renamed(world);

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line) as Request;
  const reply =
    request.op === 'describe'
      ? world.describe()
      : request.op === 'reset'
        ? world.reset(request.seed)
        : world.step(request.action);
  console.log(JSON.stringify(await reply));
}
