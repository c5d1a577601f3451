import { renameSync } from 'node:fs';
import type { Life } from '../agent/life.js';
import { InputError } from '../logic/input-error.js';
import type { Note, Steering } from '../views/trace.js';
import { counted } from '../views/words.js';
import type { CheckedWorld } from '../worlds/checked-world.js';
import type { Exchange } from '../worlds/logs/line-log.js';
import type { Discovery, Run } from './discovery.js';
import { replay, type Replay } from './experience.js';
import { freshDraftOf, withFile, WriteError } from './files.js';
import { LineWriter } from './line-writer.js';
import type { Lock } from './lock.js';
import type { Plan } from './methods/method.js';
import { saveResults } from './results.js';
import { RunFolder } from './run-folder.js';
import type { Proceed } from './turns.js';

/** A run's hold on its folder, and all that it writes there. */
export class Journal {
  /** Set while a user chooses the steps. It goes into the record, since no replay could tell. */
  steering?: Steering;
  private readonly lock: Lock;
  private experience?: LineWriter;
  private trace?: LineWriter;

  private constructor(readonly folder: RunFolder) {
    this.lock = folder.lock();
  }

  /** In the folder that is named or, for `true`, in a new one that is called after the world. */
  static at(out: string | true | undefined, worldName: string): Journal | undefined {
    return out ? new Journal(out === true ? RunFolder.fresh(worldName) : new RunFolder(out)) : undefined;
  }

  begin(plan: Plan): void {
    this.folder.refuseIfUsed();
    this.folder.writePlan(plan);
  }

  /** Replays the record, which writes the trace anew. If that fails or is interrupted, the folder stays as it was. */
  async replay({ plan, life }: Discovery, proceed: Proceed): Promise<Replay> {
    const { folder } = this;
    // Damage is better found before the work than when it is saved.
    folder.readNames();
    const saved = folder.hasResults ? folder.readSummary().steps : 0;
    const draft = freshDraftOf(folder.traceFile);
    this.trace = new LineWriter(draft);
    const replayed = await replay(folder.experienceFile, plan.description, life, proceed);
    if (life.steps < saved) {
      const reason = `cannot be resumed: its theory rests on ${counted(saved, 'step')}, and its record holds ${life.steps}`;
      throw new InputError(`${reason}. Start a new run with --from`, { file: folder.path });
    }
    this.lock.confirm();
    withFile(folder.traceFile, () => renameSync(draft, folder.traceFile), WriteError);
    this.trace.file = folder.traceFile;
    return replayed;
  }

  /** Brings the world to where the record ends, if any steps are left to take, and records from there on. */
  async takeUp({ bytes, lastEpisode }: Replay, world: CheckedWorld, life: Life, mostSteps = Infinity): Promise<void> {
    this.experience = new LineWriter(this.folder.experienceFile, bytes);
    if (bytes === 0) this.record(world.selfDescription);
    if (life.inEpisode && life.steps < mostSteps && !(await retrace(lastEpisode, world))) life.end();
    world.onReply = (request, reply) =>
      this.record({ request, reply, user: request.op === 'step' ? this.steering : undefined });
  }

  /** Puts on record what was lived elsewhere, line for line. */
  copy(experience: readonly unknown[], notes: readonly Note[]): void {
    this.experience = new LineWriter(this.folder.experienceFile);
    this.trace = new LineWriter(this.folder.traceFile);
    for (const line of experience) this.record(line);
    for (const note of notes) this.note(note);
  }

  note(note: Note): void {
    this.trace!.append(note);
  }

  save(run: Run, onWarning?: (warning: string) => void): void {
    this.lock.confirm();
    // Results must not outlast the record that they rest on.
    this.experience?.flush();
    saveResults(this.folder, run, onWarning);
  }

  close(): void {
    this.experience?.close();
    this.trace?.close();
    if (this.trace && this.lock.isHeld) freshDraftOf(this.folder.traceFile);
    this.lock.release();
  }

  private record(line: unknown): void {
    this.lock.confirm();
    this.experience!.append(line);
  }
}

/** Leads the world through an unfinished episode. False if it answers otherwise than it did. */
async function retrace(episode: readonly Exchange[], world: CheckedWorld): Promise<boolean> {
  for (const { request, observation } of episode) {
    const again = await (request.op === 'reset' ? world.reset(request.seed) : world.step(request.action));
    if (JSON.stringify(again) !== JSON.stringify(observation)) return false;
  }
  return true;
}
