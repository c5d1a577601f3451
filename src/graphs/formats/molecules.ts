// SDF and SMILES, read by OpenChemLib, which also finds the aromatic rings however they were written.
import { Molecule, SmilesParser } from 'openchemlib';
import { indices } from '../../logic/collections.js';
import { readSheet } from '../../logic/csv.js';
import { InputError } from '../../logic/input-error.js';
import { isSameName } from '../../logic/layout.js';
import { linesOf, quote } from '../../logic/text.js';
import type { Dataset } from '../graph.js';
import { DatasetBuilder, type ReadOptions } from './builder.js';
import { BONDS } from './smiles.js';

/** The search for rings is slow in larger ones. */
const MOST_ATOMS = 5000;

export interface MoleculeOptions extends ReadOptions {
  /** The class of the positive examples: in a column or a data field `class`, or after the SMILES. */
  readonly positive?: string;
  /** Another name for that column or field. */
  readonly class?: string;
}

interface Record {
  readonly line: () => number | undefined;
  readonly class?: string;
  readonly parse: () => Molecule;
}

export function readSdf(text: string, options: MoleculeOptions = {}): Dataset {
  const blocks = [{ start: 1, lines: [] as string[] }];
  for (const [index, line] of linesOf(text).entries()) {
    if (line.startsWith('$$$$')) blocks.push({ start: index + 2, lines: [] });
    else blocks.at(-1)!.lines.push(line);
  }
  const records = blocks
    .filter(({ lines }) => lines.some((line) => line.trim() !== ''))
    .map(({ start, lines }): Record => {
      const field = lines.findIndex((line) =>
        isSameName(/^>[^<]*<([^>]*)>/.exec(line)?.[1] ?? '', options.class ?? 'class'),
      );
      const parse = (): Molecule => {
        const molecule = Molecule.fromMolfile(lines.join('\n'));
        // The library gives what it has read so far of a broken one.
        const counts = /V3000/.test(lines[3])
          ? /COUNTS +(\d+) +(\d+)/.exec(lines.join('\n'))
          : /^(.{3})(.{3})/.exec(lines[3] ?? '');
        if (Number(counts?.[1]) !== molecule.getAllAtoms() || Number(counts?.[2]) !== molecule.getAllBonds())
          throw new Error('its atoms and bonds are not those that its fourth line counts');
        return molecule;
      };
      return { line: () => start, class: field < 0 ? undefined : lines[field + 1]?.trim(), parse };
    });
  return datasetOf(records, options);
}

/** A molecule a line, or a table with a column `smiles`. */
export function readSmiles(text: string, options: MoleculeOptions = {}): Dataset {
  const parser = new SmilesParser({ noCactvs: true });
  const parse = (smiles: string) => (): Molecule =>
    parser.parseMolecule(smiles, { noCoordinates: true, noStereo: true });
  if (/^.*smiles/i.test(text.trimStart())) {
    const { header, rows, placeOf } = readSheet(text, { file: options.file, header: true });
    const [at, classAt] = [
      header.findIndex((name) => /smiles/i.test(name)),
      header.findIndex((name) => isSameName(name, options.class ?? 'class')),
    ];
    return datasetOf(
      rows.map((cells, row) => ({
        line: () => placeOf(row).line,
        class: cells[classAt],
        parse: parse(cells[at] ?? ''),
      })),
      options,
    );
  }
  const records = linesOf(text).flatMap((line, index): Record[] => {
    const [smiles, ...rest] = line.trim().split(/[\s,]+/);
    return /^(#|$)/.test(smiles) ? [] : [{ line: () => index + 1, class: rest.at(-1), parse: parse(smiles) }];
  });
  return datasetOf(records, options);
}

/** An atom's id is its number in its molecule, from 1. */
function datasetOf(records: readonly Record[], { file, positive, notes }: MoleculeOptions): Dataset {
  if (positive !== undefined && !records.some((record) => record.class === positive))
    throw new InputError(
      `no molecule has the class ${quote(positive)}. --class names the column or field that holds it`,
      { file },
    );
  let current: Record | undefined;
  const builder: DatasetBuilder = new DatasetBuilder(() => ({ file, line: current?.line() }));
  let hydrogens = 0;
  for (current of records) {
    const molecule = parsed(current, builder);
    builder.startExample(positive === undefined || current.class === positive);
    const atoms = indices(molecule.getAtoms()).sort((a, b) => molecule.getAtomMapNo(a) - molecule.getAtomMapNo(b));
    const vertices = new Map(
      atoms.map((atom) => [atom, builder.addUnlisted(molecule.getAtomMapNo(atom), labelOf(molecule, atom))]),
    );
    for (const bond of indices(molecule.getBonds())) {
      const [from, to] = ([0, 1] as const).map((end) => vertices.get(molecule.getBondAtom(end, bond))!);
      builder.addEdge(
        from,
        to,
        molecule.isAromaticBond(bond) ? 'aromatic' : (BONDS[molecule.getBondOrder(bond) - 1]?.label ?? 'single'),
        false,
      );
    }
    hydrogens += molecule.getAllAtoms() - molecule.getAtoms();
  }
  if (hydrogens > 0) notes?.push(`Left out ${hydrogens} hydrogen atoms, which the other atoms imply.`);
  return builder.build();
}

function parsed({ parse }: Record, builder: DatasetBuilder): Molecule {
  try {
    const molecule = parse();
    if (molecule.getAllAtoms() === 0) throw new Error('it has no atom');
    if (molecule.getAllAtoms() > MOST_ATOMS) throw new Error(`it has more than ${MOST_ATOMS} atoms`);
    // The library moves hydrogens to the end, so each atom's place is kept with it.
    for (const atom of indices(molecule.getAllAtoms())) molecule.setAtomMapNo(atom, atom + 1, false);
    molecule.ensureHelperArrays(Molecule.cHelperRings);
    return molecule;
  } catch (error) {
    return builder.fail(
      `cannot read the molecule: ${(error as Error).message.replace(/^.*(Exception|SmilesParser): /, '')}`,
    );
  }
}

/** The element and its charge. The NH of pyrrole is not the N of pyridine. */
function labelOf(molecule: Molecule, atom: number): string {
  const [element, charge] = [molecule.getAtomLabel(atom), molecule.getAtomCharge(atom)];
  const hydrogen = element === 'N' && molecule.isAromaticAtom(atom) && molecule.getAllHydrogens(atom) > 0 ? 'H' : '';
  return element + hydrogen + (charge > 0 ? '+' : '-').repeat(Math.abs(charge));
}
