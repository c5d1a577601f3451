// An agent is a function of its seed and its experience, so a run resumes by living its record again.
import type { Life } from '../agent/life.js';
import { WorldError, type Description } from '../agent/world.js';
import type { Note } from '../views/trace.js';
import type { CheckedWorld } from '../worlds/checked-world.js';
import { ExperienceLog, readExperience, type Exchange } from './experience.js';
import type { Plan } from './methods/method.js';
import type { RunFolder } from './run-folder.js';
import { TraceLog } from './trace/trace-log.js';

/** A run's hold on its folder, and its record of experience there. */
export class Journal {
  trace?: TraceLog;
  private readonly unlock: () => void;
  private log?: ExperienceLog;
  private recordedBytes = 0;
  private lastEpisode: Exchange[] = [];

  constructor(private readonly folder: RunFolder) {
    this.unlock = folder.lock();
  }

  begin(plan: Plan): void {
    this.folder.refuseIfUsed();
    this.folder.writePlan(plan);
  }

  /** Tells the agent all that is on record. If `proceed` says no, it throws, and the folder stays as it was. */
  async relive(life: Life, description: Description, proceed: () => Promise<boolean>): Promise<void> {
    this.trace = new TraceLog(this.folder);
    const length = await readExperience(this.folder.experienceFile, description, async (exchange) => {
      const { request, observation } = exchange;
      if (request.op === 'reset') {
        this.lastEpisode = [];
        await life.begin(observation);
      } else {
        if (!life.inEpisode) throw new SyntaxError('a step stands outside any episode');
        // It must draw the same chances as it did then, though the record decides what it does.
        life.agent.choose();
        await life.advance(request.action, observation);
      }
      this.lastEpisode.push(exchange);
      return proceed();
    });
    if (length === undefined) throw new WorldError('it was closed before the run had resumed');
    this.recordedBytes = length;
    this.trace.publish();
  }

  /** Brings the world to where the record ends, if any steps are left to take, and records from there on. */
  async takeUp(world: CheckedWorld, life: Life, mostSteps = Infinity): Promise<void> {
    const log = (this.log = new ExperienceLog(this.folder.experienceFile, this.recordedBytes));
    if (this.recordedBytes === 0) log.append(world.selfDescription);
    if (life.inEpisode && life.steps < mostSteps && !(await this.retrace(world))) life.end();
    world.onReply = (request, reply) => log.append({ request, reply });
  }

  /** Puts on record what was lived elsewhere, line for line. */
  copy(experience: readonly unknown[], notes: readonly Note[]): void {
    [this.log, this.trace] = [new ExperienceLog(this.folder.experienceFile, 0), new TraceLog(this.folder)];
    for (const line of experience) this.log.append(line);
    for (const note of notes) this.trace.append(note);
    this.trace.publish();
  }

  close(): void {
    this.log?.close();
    this.trace?.close();
    this.unlock();
  }

  /** Leads the world through the unfinished episode. False if it answers otherwise than it did. */
  private async retrace(world: CheckedWorld): Promise<boolean> {
    for (const { request, observation } of this.lastEpisode) {
      const again = await (request.op === 'reset' ? world.reset(request.seed) : world.step(request.action));
      if (JSON.stringify(again) !== JSON.stringify(observation)) return false;
    }
    return true;
  }
}
