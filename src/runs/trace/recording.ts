// A run folder as a timeline. It reads only what is asked for, and keeps up with a run that is still being written.
import { existsSync } from 'node:fs';
import { wundtCurve } from '../../agent/adc/curiosity.js';
import { DEFAULT_SETTINGS } from '../../agent/adc/settings.js';
import { InputError } from '../../logic/input-error.js';
import { afterStep, isPicture } from '../../views/picture.js';
import type { Statement } from '../../views/statement.js';
import { REEL_STEPS, type Moment, type Note, type Overview, type Reel } from '../../views/trace.js';
import { exchangeIn, type Exchange } from '../../worlds/logs/line-log.js';
import type { Plan } from '../methods/method.js';
import type { RunFolder } from '../run-folder.js';
import { LineFile } from './line-file.js';
import { Series } from './series.js';
import { rounded } from './watcher.js';

const CURVE_POINTS = 100;

interface Entry {
  readonly request: Exchange['request'];
  readonly reply: Moment['reply'];
  readonly user?: Moment['user'];
}

/** Moment `i` is line `i` of the trace, and line `i + 1` of the experience, which starts with the description. */
export class Recording {
  readonly plan: Plan;
  private readonly experience: LineFile<Entry>;
  private readonly trace?: LineFile<Note>;
  /** In place of the trace of a run that has none. */
  private readonly bareNotes: Note[] = [];
  private readonly series = new Series((step, steps) => {
    const { terminated, truncated } = this.experience.at(this.momentOfStep[step] + 1).reply;
    return terminated === true || truncated === true || steps >= this.plan.settings.episodeSteps;
  });
  private readonly momentOfStep: number[] = [];
  private readonly momentOfEpisode: number[] = [];
  private readonly versions: number[] = [];
  private moments = 0;

  constructor(readonly folder: RunFolder) {
    this.plan = folder.readPlan();
    this.experience = new LineFile(folder.experienceFile, (line) => {
      exchangeIn(line, this.plan.description);
      return line as Entry;
    });
    if (existsSync(folder.traceFile)) this.trace = new LineFile(folder.traceFile, noteIn);
  }

  /** Takes in what was recorded since the last call. */
  overview(known: Pick<Overview, 'headline' | 'open' | 'theory' | 'names'>): Overview {
    this.catchUp();
    const { description, method, seed } = this.plan;
    const settings = { ...DEFAULT_SETTINGS, ...this.plan.settings };
    const novelties = Array.from({ length: CURVE_POINTS + 1 }, (_, i) => (i * settings.maxNovelty) / CURVE_POINTS);
    return {
      ...known,
      description,
      method,
      seed,
      steps: Math.max(0, this.momentOfStep.length - 1),
      episodes: this.series.episodeCount,
      traced: this.trace !== undefined,
      samples: this.series.samples(),
      returns: this.series.returns(),
      insights: this.series.insights,
      curiosity: novelties.map((novelty) => [rounded(novelty), rounded(wundtCurve(novelty, settings))]),
      versions: this.versions,
    };
  }

  version(step: number): readonly Statement[] {
    if (!this.versions.includes(step)) throw new InputError(`the theory is not on record at step ${step}`);
    return this.trace!.at(this.momentOfStep[step]).theory!;
  }

  lastVersion(): readonly Statement[] {
    this.catchUp();
    return this.versions.length === 0 ? [] : this.version(this.versions.at(-1)!);
  }

  /** About how many bytes a reel takes to read. */
  weightOfReel(index: number): number {
    const [from, to] = this.spanOfReel(index);
    return this.experience.weight(from + 1, to + 1);
  }

  reel(index: number): Reel {
    const [from, to] = this.spanOfReel(index);
    const notes = this.trace ? [...this.trace.values(from, to)] : this.bareNotes.slice(from, to);
    let previous = this.replyBefore(from, this.momentOfEpisode[notes[0].episode - 1]);
    return [...this.experience.values(from + 1, to + 1)].map((entry, i) => {
      const { theory: _, ...note } = notes[i];
      previous = standalone(entry, previous);
      const { request, user } = entry;
      return { note, action: request.op === 'step' ? request.action : undefined, user, reply: previous };
    });
  }

  private spanOfReel(index: number): [from: number, to: number] {
    const first = this.momentOfStep[index * REEL_STEPS];
    if (first === undefined) throw new InputError(`the run has no step ${index * REEL_STEPS} yet`);
    return [Math.max(0, first - 1), this.momentOfStep[(index + 1) * REEL_STEPS] ?? this.moments];
  }

  /** What the episode has built up by then. Only a picture makes it worth reading every step since the reset. */
  private replyBefore(moment: number, reset: number): Moment['reply'] | undefined {
    const first = this.experience.at(reset + 1);
    const entries = isPicture(first.reply.render) ? [...this.experience.values(reset + 1, moment + 1)] : [first];
    return entries.reduce<Moment['reply'] | undefined>((previous, entry) => standalone(entry, previous), undefined);
  }

  private catchUp(): void {
    this.trace?.refresh();
    this.experience.refresh();
    const end = Math.min(this.experience.length - 1, this.trace?.length ?? Infinity);
    for (const note of this.trace?.values(this.moments, end) ?? this.notesFromExperience(end)) {
      const isReset = note.reward === undefined;
      const [step, episode] = [
        Math.max(0, this.momentOfStep.length - Number(isReset)),
        this.momentOfEpisode.length + Number(isReset),
      ];
      if (note.step !== step || note.episode !== episode || episode === 0) {
        throw new InputError('is damaged: the line is out of order', {
          file: (this.trace ?? this.experience).file,
          line: this.moments + 1,
        });
      }
      if (isReset) this.momentOfEpisode.push(this.moments);
      if (note.theory) this.versions.push(step);
      this.momentOfStep[step] ??= this.moments;
      this.series.add(note);
      this.moments++;
    }
  }

  private *notesFromExperience(end: number): Generator<Note> {
    for (const { request, reply } of this.experience.values(this.moments + 1, end + 1)) {
      const { step = 0, episode = 0 } = this.bareNotes.at(-1) ?? {};
      const reward = reply.reward ?? 0;
      const solved = reply.terminated === true && reward > 0;
      this.bareNotes.push(
        request.op === 'reset' ? { step, episode: episode + 1 } : { step: step + 1, episode, reward, solved },
      );
      yield this.bareNotes.at(-1)!;
    }
  }
}

/** Checks the parts that are walked here. The rest is only handed on to a page. */
function noteIn(line: unknown): Note {
  const { step, insights = [], theory = [] } = (line ?? {}) as Partial<Note>;
  const isObjects = (list: unknown): boolean => Array.isArray(list) && list.every((item) => item instanceof Object);
  if (step === undefined || !isObjects(insights) || !isObjects(theory)) throw new SyntaxError('the line is no note');
  return line as Note;
}

/** The reply with the standing goal and the whole picture, and without the fields that no page shows. */
function standalone({ request, reply }: Entry, previous?: Moment['reply']): Moment['reply'] {
  const earlier = request.op === 'step' ? previous : undefined;
  const { facts, goal, objects, actions, terminated, truncated, render } = reply;
  return {
    facts,
    goal: goal ?? earlier?.goal,
    objects: objects ?? undefined,
    actions: actions ?? undefined,
    terminated: terminated || undefined,
    truncated: truncated || undefined,
    render: isPicture(earlier?.render) && isPicture(render) ? afterStep(earlier.render, render) : render,
  };
}
