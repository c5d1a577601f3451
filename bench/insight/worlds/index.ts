import { blocks } from './blocks.js';
import { cellar, oldCellar } from './cellar.js';
import { worldOf, type Design, type SymbolicWorld } from './design.js';
import { dominoes } from './dominoes.js';
import { house, manor } from './house.js';
import { laboratory } from './laboratory.js';
import { orchard } from './orchard.js';
import { pipes } from './pipes.js';
import { workshop } from './workshop.js';

export const DESIGNS: readonly Design[] = [
  blocks,
  house,
  manor,
  workshop,
  dominoes,
  pipes,
  cellar,
  oldCellar,
  orchard,
  laboratory,
];

export function designOf(name: string): Design {
  const design = DESIGNS.find((each) => each.name === name);
  if (!design) throw new Error(`no world "${name}": the worlds are ${DESIGNS.map((each) => each.name).join(', ')}`);
  return design;
}

export function symbolicWorld(name: string, size?: number): SymbolicWorld {
  return worldOf(designOf(name), size);
}
