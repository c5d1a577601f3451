import { unmetFacts, type Percept, type Perception } from './perception.js';
import type { Action, Fact, Observation } from './world.js';

/** Fewer paid steps in a row may be a short way to a goal. */
const STEADY_STEPS = 5;

/** What an action led to. */
export interface Outcome {
  readonly action: Action;
  readonly percept: Percept;
  /** The world's reward or, for a goal that the world does not reward, the agent's own. */
  readonly reward: number;
  /** Whether nothing can follow, as opposed to an episode that is merely cut short. */
  readonly final: boolean;
}

export interface Episode {
  steps: number;
  /** As the world gave it. */
  reward: number;
  solved: boolean;
  /** Whether the agent played its policy without exploring or learning. */
  readonly trial: boolean;
}

/** The episodes in which an agent, with what it now knows, did as it would in play. */
export interface Play {
  readonly episodes: number;
  readonly solved: number;
  /** Whether it reached the goal, or got a reward. */
  readonly attains: boolean;
}

export interface Agent {
  readonly converged: boolean;
  /** Whether the next episode is a trial. */
  readonly onTrial: boolean;
  begin(percept: Percept): void;
  /** Nothing, if no action is possible. */
  choose(): Action | undefined;
  /** The action is the chosen one, unless a record of experience is being replayed. */
  observe(outcome: Outcome): void;
  end(episode: Episode): void;
}

export interface EpisodeRules {
  /** Cuts an episode that the world does not end. */
  readonly episodeSteps: number;
  readonly goalReward: number;
}

/** Whether an ending with this reward is a success. Where all steps cost, as in a maze, one that costs no more is the way out. */
export function endsWell(reward: number, bestOfOtherSteps = 0): boolean {
  return reward > 0 || (bestOfOtherSteps < 0 && reward >= bestOfOtherSteps);
}

/** An agent's episodes so far. It is told what happened, whether by a world or by a record of one. */
export class Life {
  readonly episodes: Episode[] = [];
  steps = 0;
  /** Whether the world has stated a goal, or paid a reward. */
  hasAim = false;
  /** Hears what the world sent. Without an action, it begins an episode. */
  onObservation?: (observation: Observation, action?: Action) => void;
  private open?: { episode: Episode; goal?: readonly Fact[]; bestPay?: number; leastPay: number };

  constructor(
    readonly agent: Agent,
    private readonly perception: Perception,
    private readonly rules: EpisodeRules,
  ) {}

  get inEpisode(): boolean {
    return this.open !== undefined;
  }

  async begin(observation: Observation): Promise<void> {
    this.end();
    const percept = await this.perception.perceive(observation);
    const episode = { steps: 0, reward: 0, solved: false, trial: this.agent.onTrial };
    this.episodes.push(episode);
    this.onObservation?.(observation);
    this.open = { episode, goal: observation.goal, leastPay: Infinity };
    this.agent.begin(percept);
  }

  async advance(action: Action, seen: Observation): Promise<void> {
    const open = this.open!;
    const observation = { ...seen, goal: (open.goal = seen.goal ?? open.goal) };
    const percept = await this.perception.perceive(observation);
    const { reward = 0, terminated = false, truncated = false, goal = [] } = observation;
    const reached = goal.length > 0 && unmetFacts(observation).length === 0;
    const wins = terminated && endsWell(reward, open.bestPay);
    open.bestPay = Math.max(open.bestPay ?? reward, reward);
    // Where every step pays alike, as for keeping a pole up, an ending is a failure and the task is to last.
    const lasting = open.episode.steps >= STEADY_STEPS && open.leastPay > 0 && reward <= open.leastPay;
    open.leastPay = Math.min(open.leastPay, reward);
    open.episode.solved = reached || (lasting ? truncated && !terminated : wins);
    open.episode.reward += reward;
    open.episode.steps++;
    this.steps++;
    this.hasAim ||= goal.length > 0 || reward > 0;
    this.onObservation?.(seen, action);
    const bonus = reached && reward <= 0 ? this.rules.goalReward : 0;
    this.agent.observe({ action, percept, reward: reward + bonus, final: reached || terminated });
    if (reached || terminated || truncated || open.episode.steps >= this.rules.episodeSteps) this.end();
  }

  /** Ends the episode, if there is one. */
  end(): void {
    if (this.open) this.agent.end(this.open.episode);
    this.open = undefined;
  }
}
