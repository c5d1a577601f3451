import { constants, copyFileSync, existsSync, lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../logic/input-error.js';
import { headline } from '../views/headline.js';
import { showsTheory } from '../views/report.js';
import type { Renaming } from '../views/statement.js';
import type { Summary } from '../views/summary.js';
import { parseJson } from '../worlds/json.js';
import { readText, replaceText, replaceTexts, withFile, WriteError } from './files.js';
import { Lock } from './lock.js';
import { FORMAT, type Plan } from './methods/method.js';
import { storedPlan } from './plan.js';

const RESULTS = ['knowledge.json', 'theory.pl', 'report.html', 'summary.json'] as const;
const RECORDS = ['run.json', 'experience.jsonl', 'trace.jsonl'] as const;
type Name = (typeof RESULTS | typeof RECORDS)[number] | 'names.json';

export class RunFolder {
  constructor(readonly path: string) {}

  /** `runs/NAME-1`, or the next number that is free. */
  static fresh(worldName: string): RunFolder {
    const stem = join('runs', worldName.replaceAll(/[^\p{L}\p{N}_-]+/gu, '_').slice(0, 60));
    withFile('runs', () => mkdirSync('runs', { recursive: true }));
    // Making a folder that exists gives nothing, so two runs that start at once get one each.
    for (let n = 1; ; n++) {
      const path = `${stem}-${n}`;
      if (!existsSync(path) && withFile(path, () => mkdirSync(path, { recursive: true }))) return new RunFolder(path);
    }
  }

  get experienceFile(): string {
    return this.file('experience.jsonl');
  }

  get traceFile(): string {
    return this.file('trace.jsonl');
  }

  get hasPlan(): boolean {
    return this.has('run.json');
  }

  get hasResults(): boolean {
    return this.has('summary.json');
  }

  refuseIfUsed(): void {
    if (this.hasPlan) this.refuse('holds a run already. Choose another folder, or resume that run');
    const found = [...RECORDS, ...RESULTS].find((name) => this.has(name));
    if (found) this.refuse(`holds a ${found}, which a run would overwrite. Choose another folder`);
  }

  refuseIfEdited(): void {
    if (this.isTheoryEdited())
      this.refuse('has a theory.pl that was edited, and resuming would overwrite it. Move or rename it first');
  }

  /** Copies a theory.pl that is not known to be as it was saved, nor as it will be, and gives the copy's path. */
  keepEditedTheory(next: string): string | undefined {
    if (this.isTheoryEdited() === false || this.looseText('theory.pl') === next) return undefined;
    for (let n = 1; ; n++) {
      const copy = join(this.path, `theory-kept-${n}.pl`);
      if (lstatSync(copy, { throwIfNoEntry: false })) continue;
      withFile(copy, () => copyFileSync(this.file('theory.pl'), copy, constants.COPYFILE_EXCL), WriteError);
      return copy;
    }
  }

  /** Makes the folder, and keeps other runs out of it. */
  lock(): Lock {
    withFile(this.path, () => mkdirSync(this.path, { recursive: true }), WriteError);
    return new Lock(this.path);
  }

  writePlan(plan: Plan): void {
    replaceText(this.file('run.json'), `${JSON.stringify(plan)}\n`);
  }

  writeResults(texts: Record<(typeof RESULTS)[number], string>): void {
    replaceTexts(RESULTS.map((name) => ({ file: this.file(name), text: texts[name] })));
  }

  writeNames(names: Renaming): void {
    replaceText(this.file('names.json'), `${JSON.stringify(names, undefined, 2)}\n`);
  }

  readPlan(): Plan {
    if (!this.hasPlan) this.refuse('is not a run folder: it has no run.json');
    const plan = this.read('run.json', (stored: Plan) => (stored.format > FORMAT ? stored : storedPlan(stored)));
    if (plan.format === FORMAT) return plan;
    return this.refuse(`is in format ${plan.format}, and this release reads format ${FORMAT}. Upgrade wundt`);
  }

  /** Nothing, if none was saved. It is sound only once it has been tried. */
  readKnowledge(): object | undefined {
    return this.has('knowledge.json') ? this.read('knowledge.json', (knowledge: object) => knowledge) : undefined;
  }

  readSummary(): Summary {
    return this.read('summary.json', (summary: Summary) => {
      // Every field that is used later is used here.
      headline(summary);
      return summary;
    });
  }

  readNames(): Renaming {
    if (!this.has('names.json')) return {};
    return this.read('names.json', (names: Renaming) => {
      if (Object.values(names).every((name) => typeof name === 'string')) return names;
      throw new InputError('it must give a name for each key');
    });
  }

  /** Runs work that rests on nothing but one file. The parts of a theory refer to each other, so only use shows damage. */
  async trying<T>(name: Name, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      throw this.damage(name, error);
    }
  }

  private read<T extends object>(name: Name, checked: (content: T) => T): T {
    const text = readText(this.file(name));
    try {
      const content = parseJson(text);
      if (typeof content !== 'object' || content === null) throw new InputError('it holds no JSON object');
      return checked(content as T);
    } catch (error) {
      throw this.damage(name, error);
    }
  }

  damage(name: Name, error: unknown): InputError {
    const cause =
      error instanceof TypeError ? 'a part of it is missing, or of the wrong kind' : (error as Error).message;
    const remedy = RESULTS.some((each) => each === name) ? '. Delete it, and discover --resume writes it anew' : '';
    return Object.assign(new InputError(`is damaged: ${cause}${remedy}`, { file: this.file(name) }), { cause: error });
  }

  /** The report holds the theory as it was saved. Without that, there is no telling. */
  private isTheoryEdited(): boolean | undefined {
    if (!this.has('theory.pl')) return false;
    const isSame = showsTheory(this.looseText('report.html'), this.looseText('theory.pl'));
    // Files take their names one after another, so a kill may leave the new theory beside the old report.
    return isSame === undefined || (!isSame && existsSync(join(this.path, 'report.html.part'))) ? undefined : !isSame;
  }

  /** For comparing only: an editor may have saved it in any encoding. */
  private looseText(name: Name): string {
    const file = this.file(name);
    return this.has(name) ? withFile(file, () => readFileSync(file, 'utf8')) : '';
  }

  private has(name: Name): boolean {
    return existsSync(join(this.path, name));
  }

  /** In a folder from someone else, a link could lead to any of the user's files, and a pipe might never end. */
  private file(name: Name): string {
    const file = join(this.path, name);
    if (withFile(file, () => lstatSync(file, { throwIfNoEntry: false }))?.isFile() !== false) return file;
    throw new InputError('must be a plain file, not a link, folder or device', { file });
  }

  private refuse(reason: string): never {
    throw new InputError(reason, { file: this.path });
  }
}
