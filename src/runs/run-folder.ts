import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../logic/input-error.js';
import type { Renaming } from '../views/statement.js';
import type { Summary } from '../views/summary.js';
import { readText, replaceText, withFile } from './files.js';
import { lock } from './lock.js';
import { methodNamed } from './methods/index.js';
import { FORMAT, type Learned, type Plan } from './methods/method.js';

const RESULTS = ['knowledge.json', 'theory.pl', 'report.html', 'summary.json'] as const;
const [PLAN, EXPERIENCE, TRACE, NAMES, LOCK] = ['run.json', 'experience.jsonl', 'trace.jsonl', 'names.json', 'lock'];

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
    return this.file(EXPERIENCE);
  }

  get traceFile(): string {
    return this.file(TRACE);
  }

  get hasPlan(): boolean {
    return existsSync(this.file(PLAN));
  }

  get hasResults(): boolean {
    return existsSync(this.file('summary.json'));
  }

  refuseIfUsed(): void {
    const found = [PLAN, EXPERIENCE, TRACE, ...RESULTS].find((name) => existsSync(this.file(name)));
    if (found === PLAN)
      throw new InputError('holds a run already. Choose another folder, or resume that run', { file: this.path });
    if (found)
      throw new InputError(`holds a ${found}, which a run would overwrite. Choose another folder`, { file: this.path });
  }

  /** Makes the folder, and holds it until the returned function is called. */
  lock(): () => void {
    withFile(this.path, () => mkdirSync(this.path, { recursive: true }));
    return lock(this.file(LOCK));
  }

  writePlan(plan: Plan): void {
    replaceText(this.file(PLAN), `${JSON.stringify(plan)}\n`);
  }

  writeResults(texts: Partial<Record<(typeof RESULTS)[number], string>>): void {
    for (const name of RESULTS) if (texts[name] !== undefined) replaceText(this.file(name), texts[name]);
  }

  writeNames(names: Renaming): void {
    replaceText(this.file(NAMES), `${JSON.stringify(names, undefined, 2)}\n`);
  }

  readPlan(): Plan {
    if (!this.hasPlan) throw new InputError(`is not a run folder: it has no ${PLAN}`, { file: this.path });
    const plan = this.readJson<Plan>(PLAN, ['format']);
    if (plan.format !== FORMAT) {
      throw new InputError(`is in format ${plan.format}, and this release reads format ${FORMAT}. Upgrade wundt`, {
        file: this.path,
      });
    }
    return this.readJson<Plan>(PLAN, ['method', 'seed', 'settings', 'description']);
  }

  readLearned(): Learned {
    const plan = this.readPlan();
    if (!existsSync(this.file('knowledge.json'))) {
      throw new InputError('holds a run that has saved no results yet. Finish it with discover --resume', {
        file: this.path,
      });
    }
    return { plan, knowledge: this.readJson<object>('knowledge.json', methodNamed(plan.method).knowledgeFields) };
  }

  readSummary(): Summary {
    return this.readJson<Summary>('summary.json', ['stopped', 'episodes', 'steps', 'trials', 'conceptKinds']);
  }

  readNames(): Renaming {
    const names = existsSync(this.file(NAMES)) ? this.readJson<Renaming | null>(NAMES, []) : {};
    if (names && typeof names === 'object' && Object.values(names).every((name) => typeof name === 'string'))
      return names;
    throw new InputError('is damaged: it must give a name for each key', { file: this.file(NAMES) });
  }

  private readJson<T>(name: string, fields: readonly string[]): T {
    const file = this.file(name);
    try {
      const content = JSON.parse(readText(file)) as Record<string, unknown> | null;
      const missing = fields.find((field) => content?.[field] === undefined);
      if (missing) throw new SyntaxError(`it has no "${missing}"`);
      return content as T;
    } catch (error) {
      throw error instanceof SyntaxError ? new InputError(`is damaged: ${error.message}`, { file }) : error;
    }
  }

  private file(name: string): string {
    return join(this.path, name);
  }
}

/** A run by its folder, or as `discover` returned it. */
export function learnedIn(run: string | Learned): Learned {
  return typeof run === 'string' ? new RunFolder(run).readLearned() : run;
}
