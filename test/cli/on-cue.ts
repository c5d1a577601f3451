import { spawnSync } from 'node:child_process';
import { COMMAND, WAITING } from '../command.js';

/** Runs the command. Its time runs out, or Ctrl-C is pressed, once it shows `text`: see cue.mjs. */
export function onCue(effect: 'timeout' | 'interrupt', text: string, args: string[], cwd: string) {
  const env = { ...process.env, CUE_EFFECT: effect, CUE_TEXT: text };
  const cue = new URL('cue.mjs', import.meta.url).href;
  return spawnSync(process.execPath, ['--import', cue, COMMAND, ...args], { ...WAITING, cwd, env });
}
