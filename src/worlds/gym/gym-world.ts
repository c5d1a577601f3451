import { fileURLToPath } from 'node:url';
import type { WorldError } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { ProcessWorld, type ProcessOptions } from '../process-world.js';

const ADAPTER = fileURLToPath(new URL('../../../python/serve.py', import.meta.url));
const USUAL_PYTHON = process.platform === 'win32' ? 'python' : 'python3';

/** A Gymnasium environment, which runs in Python behind the adapter that ships with the package. */
export interface GymSource extends ProcessOptions {
  /** Its id, such as `FrozenLake-v1`, or `MODULE:ID` for one that a module registers. */
  readonly gym: string;
  /** A Python file that defines `predicates` and `perceive(observation, env)`, in place of the usual perception. */
  readonly perceive?: string;
  /** Keyword arguments for `gymnasium.make`. */
  readonly arguments?: Readonly<Record<string, unknown>>;
  /** Records the environment's own frames, unless it is drawn as a grid. */
  readonly frames?: boolean;
  /** The interpreter that has Gymnasium. Default `python3`. */
  readonly python?: string;
}

/** Whatever keeps the environment from starting is the user's to put right, so it is an `InputError`. */
export async function gymWorld(source: GymSource, predicates?: readonly string[]): Promise<ProcessWorld> {
  const { gym, perceive, python = USUAL_PYTHON } = source;
  const options = [
    `--arguments=${JSON.stringify(source.arguments ?? {})}`,
    ...(perceive ? [`--perceive=${perceive}`] : []),
    ...(source.frames ? ['--frames'] : []),
  ];
  const world = new ProcessWorld([python, ADAPTER, ...options, '--', gym], source, predicates);
  const refusal = await world.describe().then(
    (reply) => (reply as { error?: string }).error,
    (error: WorldError) =>
      `Gymnasium needs Python, but with ${python}, ${error.message}\nInstall Python 3 and run "pip install gymnasium", or name a Python that has it with --python`,
  );
  if (refusal === undefined) return world;
  await world.close();
  throw new InputError(refusal);
}
