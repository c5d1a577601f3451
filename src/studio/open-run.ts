// A run in the studio. Live or saved, its timeline is read from its folder.
import { InputError } from '../logic/input-error.js';
import { recall, rewriteResults } from '../runs/recall.js';
import { renameConcept } from '../runs/rename.js';
import { RunFolder } from '../runs/run-folder.js';
import { Recording } from '../runs/trace/recording.js';
import { endingOf } from '../runs/trace/report.js';
import type { Overview } from '../views/trace.js';
import type { Command, Launch, RunEntry, RunState } from './api.js';
import type { LiveAgent } from './live/live-agent.js';

export class OpenRun {
  private opened?: Recording;
  private renamings = 0;

  private constructor(
    private readonly launch: Launch,
    private readonly given?: RunFolder,
    private readonly agent?: LiveAgent,
  ) {}

  static saved(folder: RunFolder): OpenRun {
    const { description, method, seed } = folder.readPlan();
    return new OpenRun({ world: description.name, method, seed }, folder);
  }

  static live(agent: LiveAgent, launch: Launch): OpenRun {
    return new OpenRun(launch, undefined, agent);
  }

  get revision(): number {
    return (this.agent?.revision ?? 0) + this.renamings;
  }

  get recording(): Recording {
    if (this.path === undefined) throw new InputError('the run has not begun');
    return (this.opened ??= new Recording(new RunFolder(this.path)));
  }

  private get path(): string | undefined {
    return this.given?.path ?? this.agent?.news?.folder;
  }

  private get isLive(): boolean {
    return this.agent?.ended === false;
  }

  entry(): Omit<RunEntry, 'id'> {
    return { ...this.launch, folder: this.path, live: this.isLive };
  }

  async state(): Promise<RunState> {
    const { revision, path: folder, agent } = this;
    const status = this.isLive ? agent?.news?.status : undefined;
    const overview = folder === undefined ? undefined : this.recording.overview(await this.standing());
    return { revision, folder, status, overview, failure: agent?.failure };
  }

  async command(command: Command): Promise<void> {
    if (!this.isLive) throw new InputError('the run has ended');
    await this.agent!.send(command);
  }

  /** Gives a concept the user's name, in every file that shows it. */
  async rename(key: string, name: string): Promise<void> {
    const { folder } = this.recording;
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
    const { folder } = this.recording;
    const names = folder.readNames();
    if (this.isLive) return { names, headline: [], open: this.agent!.news?.open ?? [], theory: this.agent!.statements };
    if (!folder.hasResults)
      return { names, headline: ['It has saved no results yet.'], open: [], theory: this.recording.lastVersion() };
    const [summary, { findings }] = [folder.readSummary(), await recall(folder.path)];
    const open = (summary.open ?? findings.audit?.open ?? []).map(({ text }) => text);
    return { names, headline: endingOf(summary), open, theory: findings.statements };
  }
}
