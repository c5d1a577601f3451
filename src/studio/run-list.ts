// The worlds and the runs that one studio offers: those that it was given, and those that it started.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { addNew } from '../logic/collections.js';
import { InputError } from '../logic/input-error.js';
import { withFile } from '../runs/files.js';
import { METHOD_NAMES } from '../runs/methods/method.js';
import { checkCount, MOST_SEED } from '../runs/plan.js';
import { RunFolder } from '../runs/run-folder.js';
import { BUILT_IN } from '../worlds/built-in.js';
import type { Catalogue, Launch } from './api.js';
import { LiveAgent, type LiveRunSpec } from './live/live-agent.js';
import { idOf, OpenRun } from './open-run.js';

/** Each holds a thread and its memory. Beyond this many, the oldest is saved and ended. */
const MOST_LIVE = 4;

export interface RunListOptions {
  /** Run folders, or folders that hold them. */
  readonly runs: readonly string[];
  /** A world from the command line. The page can choose it, and cannot change it. */
  readonly outside?: LiveRunSpec['source'];
  readonly onWarning: (warning: string) => void;
}

interface Offer {
  readonly name: string;
  readonly summary: string;
  readonly source: LiveRunSpec['source'];
}

export class RunList {
  private readonly offers: readonly Offer[];
  private readonly runs = new Map<string, OpenRun>();
  /** Those whose world has yet to answer. */
  private readonly starting = new Set<LiveAgent>();
  private readonly leftOut = new Set<string>();

  constructor(private readonly options: RunListOptions) {
    const { runs, outside } = options;
    const builtIn = BUILT_IN.map(({ name, summary }) => ({ name, summary, source: name }));
    this.offers = outside
      ? [
          { name: 'your world', summary: Object.values(outside).slice(0, 1).flat().join(' '), source: outside },
          ...builtIn,
        ]
      : builtIn;
    for (const path of runs) {
      const folders = foldersAt(path);
      if (folders.length === 0) throw new InputError('is no run folder, and holds none', { file: path });
      if (folders[0].path === path) this.add(new OpenRun(folders[0]));
    }
    this.scan();
  }

  catalogue(): Catalogue {
    this.scan();
    return {
      worlds: this.offers.map(({ name, summary }) => ({ name, summary })),
      methods: METHOD_NAMES,
      runs: [...this.runs.values()].map((run) => run.entry()),
    };
  }

  run(id: string): OpenRun {
    if (this.runs.get(id)?.isGone !== false) this.scan();
    const run = this.runs.get(id);
    if (!run) throw new InputError('the studio has no such run');
    return run;
  }

  /** Returns once the world has answered, since only then has the run a folder. */
  async launch({ world, method: wanted, seed, speed }: Launch): Promise<string> {
    const [offer, method] = [
      this.offers.find(({ name }) => name === world),
      METHOD_NAMES.find((name) => name === wanted),
    ];
    if (!offer) throw new InputError('the studio offers no such world');
    if (!method) throw new InputError(`the methods are ${METHOD_NAMES.join(' and ')}`);
    checkCount('the seed', seed ?? NaN, 0, MOST_SEED);
    const agent = new LiveAgent({ source: offer.source, method, seed });
    this.starting.add(agent);
    await agent.begun;
    this.starting.delete(agent);
    if (!agent.news) throw new InputError(agent.failure ?? 'the run ended before it began');
    const run = this.add(new OpenRun(new RunFolder(agent.news.folder), agent));
    if (speed !== undefined) await run.command({ do: 'run', speed });
    await Promise.all(
      this.live()
        .slice(0, -MOST_LIVE)
        .map((old) => old.command({ do: 'finish' })),
    );
    return run.entry().id;
  }

  async close(): Promise<string[]> {
    const live = this.live();
    await Promise.all([
      ...live.map((run) => run.command({ do: 'finish' })),
      ...[...this.starting].map((agent) => agent.send({ do: 'finish' })),
    ]);
    return live.map((run) => run.entry().folder);
  }

  private live(): OpenRun[] {
    return [...this.runs.values()].filter((run) => run.entry().live);
  }

  private add(run: OpenRun): OpenRun {
    this.runs.set(run.entry().id, run);
    return run;
  }

  /** Takes in the runs that were saved or deleted since. One that cannot be opened does not hide the others. */
  private scan(): void {
    for (const [id, run] of this.runs) if (run.isGone) this.runs.delete(id);
    for (const folder of this.options.runs.filter((path) => existsSync(path)).flatMap(foldersAt)) {
      try {
        if (!this.runs.has(idOf(folder))) this.add(new OpenRun(folder));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (addNew(this.leftOut, folder.path)) this.options.onWarning(`a run is left out: ${error.message}`);
      }
    }
  }
}

/** The run that the path names, or those within it. */
function foldersAt(path: string): RunFolder[] {
  const folder = new RunFolder(path);
  if (folder.hasPlan) return [folder];
  const names = withFile(path, () => readdirSync(path)).sort(new Intl.Collator('en', { numeric: true }).compare);
  return names.map((name) => new RunFolder(join(path, name))).filter(({ hasPlan }) => hasPlan);
}
