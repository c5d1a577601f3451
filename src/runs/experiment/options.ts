// The options of a run, as an experiment's file gives them.
import type { DiscoverOptions } from '../discover.js';
import { readText } from '../files.js';
import { cluesIn, methodFor, methodNamed } from '../methods/index.js';
import { METHOD_NAMES, type MethodName } from '../methods/method.js';
import type { Field } from './field.js';
import { within } from './worlds.js';

/** Keys that may stand at the top, in a world and in a variant. The later place wins. */
export const OPTIONS = ['method', 'settings', 'states', 'episodes', 'steps', 'play'] as const;

export type Options = Pick<DiscoverOptions, 'method' | 'settings' | 'states' | 'statesFile' | 'episodes' | 'steps'> & {
  /** Fresh episodes that are played with what the run learned. */
  readonly play?: number;
};

/** Holds only the keys that are given. */
export function readOptions(fields: Partial<Record<(typeof OPTIONS)[number], Field>>, folder: string): Options {
  const { method, settings, states, episodes, steps, play } = fields;
  method?.checking(() => methodNamed(method.text()));
  return {
    ...(method && { method: method.text() as MethodName }),
    ...(settings && { settings: readSettings(settings) }),
    ...(states && {
      states: states.checking(() => readText(within(folder, states.text()))),
      statesFile: states.text(),
    }),
    ...(episodes && { episodes: episodes.count(1) }),
    ...(steps && { steps: steps.count(1) }),
    ...(play && { play: play.count(0) }),
  };
}

/** Each is checked alone, so that a fault has its own line. */
function readSettings(settings: Field): Options['settings'] {
  const known = [...new Set(METHOD_NAMES.flatMap((name) => Object.keys(methodNamed(name).settingsWith())))];
  const entries = Object.entries(settings.members(known)).map(([name, field]) => {
    field!.checking(() => merged([{ settings: { [name]: field!.value } }]));
    return [name, field!.value] as const;
  });
  return Object.fromEntries(entries);
}

/** With the method and all its settings spelled out, which also checks them before any run starts. */
export function merged(layers: readonly Options[]): Options {
  const options = layers.reduce((all, next) => ({ ...all, ...next, settings: { ...all.settings, ...next.settings } }));
  const method = methodFor(options.method, cluesIn({ ...options.settings, states: options.states }));
  return { ...options, method, settings: methodNamed(method).settingsWith(options.settings) };
}
