// A run in the studio. Live or saved, its timeline is read from its folder.
import { createHash } from 'node:crypto';
import { realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../logic/input-error.js';
import { recall, rewriteResults } from '../runs/recall.js';
import { renameConcept } from '../runs/rename.js';
import type { RunFolder } from '../runs/run-folder.js';
import { Recording } from '../runs/trace/recording.js';
import { endingOf } from '../runs/trace/report.js';
import type { Overview } from '../views/trace.js';
import type { Command, RunEntry, RunState } from './api.js';
import type { LiveAgent } from './live/live-agent.js';

const ID_DIGITS = 12;

/** A page's address names a run by this. It gives away no path, and is the same whenever the folder is. */
export function idOf(folder: RunFolder): string {
  return createHash('sha256').update(realpathSync(folder.path)).digest('hex').slice(0, ID_DIGITS);
}

/** When the run in the folder was begun, if there is one. */
function birthOf({ path }: RunFolder): number | undefined {
  return statSync(join(path, 'run.json'), { throwIfNoEntry: false })?.mtimeMs;
}

export class OpenRun {
  private readonly birth?: number;
  private readonly known: Omit<RunEntry, 'live'>;
  private opened?: Recording;
  private renamings = 0;

  constructor(
    private readonly folder: RunFolder,
    private readonly agent?: LiveAgent,
  ) {
    const { description, method, seed } = folder.readPlan();
    this.birth = birthOf(folder);
    this.known = { id: idOf(folder), world: description.name, method, seed, folder: folder.path };
  }

  get revision(): number {
    return (this.agent?.revision ?? 0) + this.renamings;
  }

  get recording(): Recording {
    return (this.opened ??= new Recording(this.folder));
  }

  /** Whether its folder was deleted, or now holds another run. */
  get isGone(): boolean {
    return !this.isLive && birthOf(this.folder) !== this.birth;
  }

  private get isLive(): boolean {
    return this.agent?.ended === false;
  }

  entry(): RunEntry {
    return { ...this.known, live: this.isLive };
  }

  async state(): Promise<RunState> {
    const { revision, folder, agent } = this;
    const status = this.isLive ? agent?.news?.status : undefined;
    const overview = this.recording.overview(await this.standing());
    return { revision, folder: folder.path, status, overview, failure: agent?.failure };
  }

  async command(command: Command): Promise<void> {
    if (!this.isLive) throw new InputError('the run has ended');
    await this.agent!.send(command);
  }

  /** Gives a concept the user's name, in every file that shows it. */
  async rename(key: string, name: string): Promise<void> {
    const { folder } = this;
    // A live run holds the lock itself.
    const lock = this.isLive ? undefined : folder.lock();
    try {
      await renameConcept(folder, (await this.standing()).theory, key, name);
      if (this.isLive) await this.command({ do: 'save' });
      else if (folder.hasResults) await rewriteResults(folder);
    } finally {
      this.renamings++;
      lock?.release();
    }
  }

  private async standing(): Promise<Pick<Overview, 'headline' | 'open' | 'theory' | 'names'>> {
    const { folder } = this;
    const names = folder.readNames();
    if (this.isLive) return { names, headline: [], open: this.agent!.news?.open ?? [], theory: this.agent!.statements };
    if (!folder.hasResults)
      return { names, headline: ['It has saved no results yet.'], open: [], theory: this.recording.lastVersion() };
    const [summary, { findings }] = [folder.readSummary(), await recall(folder.path)];
    const open = (summary.open ?? findings.audit?.open ?? []).map(({ text }) => text);
    return { names, headline: endingOf(summary), open, theory: findings.statements };
  }
}
