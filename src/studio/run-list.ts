// The worlds and the runs that one studio offers: those that it was given, and those that it started.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../logic/input-error.js';
import { withFile } from '../runs/files.js';
import { METHOD_NAMES } from '../runs/methods/method.js';
import { checkCount, MOST_SEED } from '../runs/plan.js';
import { RunFolder } from '../runs/run-folder.js';
import { BUILT_IN } from '../worlds/built-in.js';
import type { Catalogue, Launch } from './api.js';
import { LiveAgent, type LiveRunSpec } from './live/live-agent.js';
import { OpenRun } from './open-run.js';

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
  private readonly runs: OpenRun[];

  constructor({ runs, outside, onWarning }: RunListOptions) {
    const builtIn = BUILT_IN.map(({ name, summary }) => ({ name, summary, source: name }));
    this.offers = outside
      ? [
          { name: 'your world', summary: Object.values(outside).slice(0, 1).flat().join(' '), source: outside },
          ...builtIn,
        ]
      : builtIn;
    this.runs = runs.flatMap((path) => runsAt(path, onWarning));
  }

  catalogue(): Catalogue {
    return {
      worlds: this.offers.map(({ name, summary }) => ({ name, summary })),
      methods: METHOD_NAMES,
      runs: this.runs.map((run, i) => ({ id: i + 1, ...run.entry() })),
    };
  }

  run(id: string): OpenRun {
    const run = this.runs[Number(id) - 1] as OpenRun | undefined;
    if (!run) throw new InputError('the studio has no such run');
    return run;
  }

  async launch({ world, method: wanted, seed }: Launch): Promise<number> {
    const [offer, method] = [
      this.offers.find(({ name }) => name === world),
      METHOD_NAMES.find((name) => name === wanted),
    ];
    if (!offer) throw new InputError('the studio offers no such world');
    if (!method) throw new InputError(`the methods are ${METHOD_NAMES.join(' and ')}`);
    checkCount('the seed', seed ?? NaN, 0, MOST_SEED);
    const id = this.runs.push(
      OpenRun.live(new LiveAgent({ source: offer.source, method, seed }), { world, method, seed }),
    );
    await Promise.all(
      this.live()
        .slice(0, -MOST_LIVE)
        .map((run) => run.command({ do: 'finish' })),
    );
    return id;
  }

  async close(): Promise<string[]> {
    const live = this.live();
    await Promise.all(live.map((run) => run.command({ do: 'finish' })));
    return live.flatMap((run) => run.entry().folder ?? []);
  }

  private live(): OpenRun[] {
    return this.runs.filter((run) => run.entry().live);
  }
}

/** Of a folder of runs, one that cannot be opened does not keep the others from being seen. */
function runsAt(path: string, onWarning: RunListOptions['onWarning']): OpenRun[] {
  const folder = new RunFolder(path);
  if (folder.hasPlan) return [OpenRun.saved(folder)];
  const names = withFile(path, () => readdirSync(path)).sort(new Intl.Collator('en', { numeric: true }).compare);
  const inside = names.map((name) => new RunFolder(join(path, name))).filter(({ hasPlan }) => hasPlan);
  if (inside.length === 0) throw new InputError('is no run folder, and holds none', { file: path });
  return inside.flatMap((each) => {
    try {
      return OpenRun.saved(each);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onWarning(`a run is left out: ${error.message}`);
      return [];
    }
  });
}
