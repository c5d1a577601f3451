import { rejects } from 'node:assert/strict';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { act, discover, explain, InputError, type WorldSource } from '../../src/index.js';
import { RunFolder } from '../../src/runs/run-folder.js';
import { OpenRun } from '../../src/studio/open-run.js';
import { measureWundt, type Measurement } from '../measure.js';

const example = (name: string): string => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
const LOCKS = { exec: `node ${JSON.stringify(example('locks.mjs'))}` };

interface Design {
  readonly name: string;
  readonly world: string | { exec: string } | { pddl: string[] };
  readonly options: string;
  /** An earlier run in the same world, with these options, and what this one makes of it. */
  readonly earlier?: { readonly options: string; readonly use: 'inherit' | 'extend' | 'rename' };
}

/** Short runs, so that many kills are cheap. Those with no budget go on until they converge. */
export const DESIGNS: readonly Design[] = [
  { name: 'insight, physics', world: 'stability', options: '--seed 2' },
  { name: 'insight, numbers', world: 'movable', options: '--steps 40' },
  { name: 'insight, program', world: LOCKS, options: '--seed 3' },
  { name: 'insight, PDDL', world: { pddl: [example('pddl')] }, options: '--steps 60' },
  {
    name: 'insight, --from',
    world: LOCKS,
    options: '--seed 5 --steps 60',
    earlier: { options: '--steps 9', use: 'inherit' },
  },
  {
    name: 'insight, renamed',
    world: 'stability',
    options: '--steps 120',
    earlier: { options: '--steps 60', use: 'rename' },
  },
  { name: 'adc, physics', world: 'mobility', options: '--method adc --episodes 4' },
  { name: 'adc, program', world: LOCKS, options: '--method adc' },
  {
    name: 'adc, --from',
    world: LOCKS,
    options: '--seed 5 --steps 600',
    earlier: { options: '--method adc --steps 200', use: 'inherit' },
  },
  {
    name: 'adc, extended',
    world: 'stability',
    options: '--method adc --steps 250',
    earlier: { options: '--method adc --steps 101', use: 'extend' },
  },
];

/** A run that is to end with the files of an unbroken one, whatever is done to it. */
export class Scenario {
  /** How long the unbroken run took. */
  readonly milliseconds: number;
  private readonly expected: Map<string, Buffer>;
  private readonly earlier: string;

  private constructor(
    private readonly design: Design,
    private readonly root: string,
  ) {
    this.earlier = join(root, 'earlier');
    const whole = join(root, 'whole');
    mkdirSync(whole);
    if (design.earlier?.use === 'rename') new RunFolder(whole).writeNames(new RunFolder(this.earlier).readNames());
    this.milliseconds = 1000 * succeed(this.command(whole)).seconds;
    this.expected = filesIn(whole);
  }

  static async prepare(design: Design, root: string): Promise<Scenario> {
    const earlier = join(root, 'earlier');
    mkdirSync(root);
    if (design.earlier) succeed(discoverCommand(design, design.earlier.options, earlier));
    if (design.earlier?.use === 'rename') {
      const [{ concept }] = (await explain(earlier)).statements;
      await new OpenRun(new RunFolder(earlier)).rename(concept!.key, 'my_own_name');
    }
    return new Scenario(design, root);
  }

  get name(): string {
    return this.design.name;
  }

  /** The folder as it is before the run starts. */
  freshFolder(within = this.root): string {
    const folder = join(within, 'run');
    rmSync(folder, { recursive: true, force: true });
    if (this.design.earlier && this.design.earlier.use !== 'inherit') cpSync(this.earlier, folder, { recursive: true });
    return folder;
  }

  /** Starts the run, or resumes it. */
  command(out: string): string[] {
    const from = this.design.earlier?.use === 'inherit' ? ['--from', this.earlier] : [];
    return [...discoverCommand(this.design, this.design.options, out), ...from];
  }

  /** Opens it as `explain`, `act`, `--from` and the studio do. Only a run that never began may be refused. */
  async open(path: string): Promise<void> {
    const [folder, world]: [RunFolder, WorldSource] = [new RunFolder(path), this.design.world];
    if (!folder.hasPlan) return rejects(explain(path), InputError);
    await explain(path);
    await act(path, world, { episodes: 1 });
    await discover(world, { from: path, steps: 1 });
    await new OpenRun(folder).state();
  }

  finish(path: string): void {
    succeed(this.command(path));
    const found = filesIn(path);
    const names = new Set([...found.keys(), ...this.expected.keys()]);
    const unlike = [...names].filter((name) => !isDeepStrictEqual(found.get(name), this.expected.get(name)));
    if (unlike.length > 0) throw new Error(`these differ from the unbroken run's: ${unlike.join(', ')}`);
  }
}

function discoverCommand({ world }: Design, options: string, out: string): string[] {
  const source =
    typeof world === 'string' ? [world] : 'exec' in world ? ['--exec', world.exec] : ['--pddl', ...world.pddl];
  return ['discover', ...source, ...options.split(' '), '--out', out, '--resume'];
}

function succeed(command: readonly string[]): Measurement {
  const measured = measureWundt(command);
  if (measured.status !== 0) throw new Error(`status ${measured.status}: ${measured.stderr}`);
  return measured;
}

function filesIn(folder: string): Map<string, Buffer> {
  return new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}
