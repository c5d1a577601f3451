// Runs, pauses and steers an agent. A step that the user chooses is lived, learned from and recorded like any other.
import { availableActions } from '../../agent/available-actions.js';
import type { Agent } from '../../agent/life.js';
import type { Percept } from '../../agent/perception.js';
import { isSameAction, type Action } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import type { Underway } from '../../runs/discover.js';
import type { Ending } from '../../runs/discovery.js';
import type { Command, Status } from '../api.js';
import { UserGoal } from './user-goal.js';
import type { News } from './live-agent.js';

/** A page asks no more often than this. */
const NEWS_MILLISECONDS = 60;
/** Putting the theory into words may take this share of a running agent's time. */
const WORDING_SHARE = 0.1;
/** From this speed on, the agent does not wait between steps. */
const UNPACED = 1000;

export class Pilot {
  private readonly stopper = new AbortController();
  readonly signal: AbortSignal = this.stopper.signal;
  private underway?: Underway;
  private percept?: Percept;
  /** Steps a second, and 0 while paused. */
  private speed = 0;
  /** Single steps still to take, each with the user's action if there is one. */
  private granted: (Action | undefined)[] = [];
  private byHand?: Action;
  private goal?: UserGoal;
  private hasConverged = false;
  private isFinishing = false;
  /** Set while it waits between two steps. */
  private wake?: () => void;
  private readonly last = { step: 0, news: 0, wordingDue: 0 };

  constructor(private readonly tell: (news: News) => void) {}

  /** The agent always chooses, even when it is overruled, since a replay of the record will have it choose. */
  steering(agent: Agent): Agent {
    return {
      get converged() {
        return agent.converged;
      },
      get onTrial() {
        return agent.onTrial;
      },
      begin: (percept) => agent.begin((this.percept = percept)),
      choose: () => {
        const own = agent.choose();
        const planned = this.goal?.next;
        this.underway!.credit(this.byHand ? {} : planned && { goal: this.goal!.pursuit.goal });
        return this.byHand ?? planned ?? own;
      },
      observe: (outcome) => {
        this.percept = outcome.percept;
        agent.observe(outcome);
      },
      end: (episode) => agent.end(episode),
    };
  }

  obey(command: Command): void {
    switch (command.do) {
      case 'run':
        if (!(command.speed > 0)) throw new InputError('the speed must be above 0');
        this.speed = command.speed;
        break;
      case 'pause':
        this.speed = 0;
        this.save();
        break;
      case 'step':
        this.granted.push(undefined);
        this.speed = 0;
        break;
      case 'act':
        if (!this.isOnOffer(command.action)) throw new InputError('that action is not on offer now');
        this.granted.push(command.action);
        this.speed = 0;
        break;
      case 'aim':
        this.goal =
          command.goal === ''
            ? undefined
            : new UserGoal(String(command.goal), this.inEpisode(), this.percept!.observation);
        this.speed = 0;
        break;
      case 'save':
        this.save();
        break;
      case 'finish':
        this.isFinishing = true;
        // A run that has converged finishes its step, so that its results are whole.
        if (!this.isConverged) this.stopper.abort();
        break;
      default:
        throw new InputError('there is no such command');
    }
    if (this.underway?.discovery.life.episodes.length) this.report();
    this.wake?.();
  }

  /** Returns when the next request to the world is due. */
  async hold(underway: Underway): Promise<void> {
    this.underway = underway;
    const { life } = underway.discovery;
    const converges = !life.inEpisode && life.agent.converged && !this.hasConverged;
    const goalEnds = this.goal?.revise();
    this.hasConverged ||= converges;
    if (converges || goalEnds) this.speed = 0;
    if (converges) this.save();
    // The next episode begins at once, so that there is something to act on, unless this one's end is to be seen.
    if (life.inEpisode || converges || goalEnds) await this.rest();
    if (!this.isFinishing) return;
    if (this.isConverged) underway.conclude();
    else this.stopper.abort();
  }

  private async rest(): Promise<void> {
    if (this.speed < UNPACED || performance.now() - this.last.news > NEWS_MILLISECONDS) this.report();
    // An action that was asked for during the last step may be on offer no longer.
    this.granted = this.granted.filter((action) => action === undefined || this.isOnOffer(action));
    while (!this.isFinishing && this.granted.length === 0 && this.wait > 0) await this.sleep();
    this.byHand = this.granted.shift();
    this.last.step = performance.now();
    if (this.goal?.pursuit.state !== 'planned') this.goal = undefined;
  }

  private get isConverged(): boolean {
    return this.hasConverged && this.underway!.discovery.life.agent.converged;
  }

  private get ending(): Ending {
    return { stopped: this.isConverged ? 'converged' : 'interrupted' };
  }

  /** Milliseconds until the next step, which is for ever while paused. */
  private get wait(): number {
    return this.speed >= UNPACED ? 0 : this.last.step + 1000 / this.speed - performance.now();
  }

  private async sleep(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      if (this.speed > 0) timer = setTimeout(resolve, this.wait);
    });
    clearTimeout(timer);
    this.wake = undefined;
  }

  private inEpisode(): Underway {
    if (!this.underway?.discovery.life.inEpisode) throw new InputError('no episode is under way');
    return this.underway;
  }

  private isOnOffer(action: Action): boolean {
    const discovery = this.underway?.discovery;
    if (!discovery?.life.inEpisode) return false;
    const offered = availableActions(discovery.plan.description, this.percept!.observation);
    return offered.some((each) => isSameAction(each, action));
  }

  private save(): void {
    this.underway?.save(this.ending);
  }

  private report(): void {
    const { discovery, folder } = this.underway!;
    const start = (this.last.news = performance.now());
    const isDue = this.speed === 0 || start >= this.last.wordingDue;
    const renaming = folder!.readNames();
    const audited = this.speed === 0 ? discovery.run(this.ending, { renaming }) : undefined;
    const { statements } = audited ?? (isDue ? discovery.learner.findings(renaming) : {});
    const { stopped, open } = audited?.summary ?? {};
    if (isDue) this.last.wordingDue = start + (performance.now() - start) / WORDING_SHARE;
    const status: Status = {
      speed: this.speed,
      verdict: stopped === 'converged' || stopped === 'stalled' ? stopped : undefined,
      inEpisode: discovery.life.inEpisode,
      plans: UserGoal.suits(discovery),
      pursuit: this.goal?.pursuit,
    };
    this.tell({ folder: folder!.path, status, statements, open: open?.map(({ text }) => text) });
  }
}
