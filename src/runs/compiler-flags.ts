import { setFlagsFromString } from 'node:v8';

/**
 * Most runs end before V8's optimised code has repaid its compiling. Inlining less and optimising later saves a fifth
 * to a third of their processor time.
 * It holds for the whole process, so the library leaves it to its host. A thread that starts after it starts slower.
 */
export function optimiseLess(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
  // Later releases have no such flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=400000');
}
