// Under `ulimit -v`, Node's WebAssembly cannot start, since it reserves 10 GB to catch stray accesses. Only a flag at
// Node's own start changes that. And a process that runs out of addresses may die without a word, so another must tell.
import childProcess = require('node:child_process');
import fs = require('node:fs');

const CHECKED_WASM = '--disable-wasm-trap-handler';
const CRASHES: readonly (string | null)[] = ['SIGABRT', 'SIGTRAP', 'SIGILL', 'SIGSEGV', 'SIGBUS'];
/** With which confined.ts ends when an allocation has failed. No command has it. */
const OUT_OF_MEMORY = 70;
const BAD_USAGE = 2;

/** Runs the command in a process that is fit for the limit. */
function confine(limitBytes: number): void {
  const canCheck = process.allowedNodeEnvironmentFlags.has(CHECKED_WASM);
  const explain = (): void => {
    const limit = `ulimit -v allows ${Math.round(limitBytes / 2 ** 20)} MB of address space`;
    const remedy = canCheck ? 'Raise the limit' : 'Raise the limit, or use Node 20.15 or later';
    console.error(
      `error: wundt could not go on, most likely since ${limit}. Node reserves about 700 MB, and 600 MB more for each thread, beyond the memory that it uses. ${remedy}`,
    );
    process.exitCode = BAD_USAGE;
  };
  const child = childProcess.fork(`${__dirname}/confined.js`, process.argv.slice(2), {
    stdio: [...descriptors(), 'ipc'],
    execArgv: [...process.execArgv, ...(canCheck ? [CHECKED_WASM] : [])],
    // Otherwise glibc reserves 64 MB for each of Node's threads.
    env: { MALLOC_ARENA_MAX: '1', ...process.env },
  });
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const signal of signals) process.on(signal, () => child.kill(signal));
  child.on('error', explain).on('exit', (status, signal) => {
    if (status === OUT_OF_MEMORY || CRASHES.includes(signal)) return explain();
    if (!signal) return process.exit(status);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

/** The standard streams, and any that an argument names, as the shell's `<(...)` does. */
function descriptors(): (number | 'ignore')[] {
  const named = process.argv.flatMap((arg) => /\/(?:dev|proc\/self)\/fd\/(\d{1,3})$/.exec(arg)?.[1] ?? []).map(Number);
  const open = [0, 1, 2, ...named.filter((descriptor) => fs.existsSync(`/dev/fd/${descriptor}`))];
  return Array.from({ length: Math.max(...open) + 1 }, (_, descriptor) =>
    open.includes(descriptor) ? descriptor : 'ignore',
  );
}

export = { confine, OUT_OF_MEMORY };
