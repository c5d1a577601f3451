// Loaded before the command, so that a test of a timeout or of Ctrl-C does not depend on the machine's speed.
// No long timer fires until the cue, a text on standard error.
import { isMainThread } from 'node:worker_threads';

const { CUE_TEXT, CUE_EFFECT } = process.env;
const LONG_MILLISECONDS = 3000;

if (isMainThread) {
  const [realTimeout, realNow] = [setTimeout, performance.now.bind(performance)];
  const held = new Map();
  let skipped = 0;
  performance.now = () => realNow() + skipped;
  globalThis.setTimeout = (callback, delay) => {
    if (delay < LONG_MILLISECONDS) return realTimeout(callback, delay);
    const timer = realTimeout(callback, 2 ** 31 - 1);
    held.set(timer, callback);
    return timer;
  };
  const realClear = clearTimeout;
  globalThis.clearTimeout = (timer) => held.delete(timer) + realClear(timer);

  const effects = {
    interrupt: () => process.kill(process.pid, 'SIGINT'),
    timeout() {
      skipped = 2 ** 31;
      for (const [timer, callback] of Array.from(held)) {
        clearTimeout(timer);
        callback();
      }
    },
  };

  // As on a terminal, so that progress is shown.
  const write = process.stderr.write.bind(process.stderr);
  let cue = CUE_TEXT;
  Object.assign(process.stderr, {
    isTTY: true,
    cursorTo() {},
    clearLine() {},
    write(text, ...rest) {
      write(text, ...rest);
      if (!cue || !text.includes(cue)) return;
      cue = undefined;
      effects[CUE_EFFECT]();
    },
  });
}
