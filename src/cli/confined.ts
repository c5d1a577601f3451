// The command, as confine.cts starts it.
import { createRequire } from 'node:module';

const confinement = createRequire(import.meta.url)('./confine.cjs') as { OUT_OF_MEMORY: number };

// Node would print the line that threw, which in a WebAssembly loader is the whole file.
process.on('uncaughtException', (error) => {
  const isOfMemory = /memory|alloc|ENOMEM|EAGAIN|WORKER_INIT/i.test(String(error));
  console.error(isOfMemory ? String(error) : error);
  process.exit(isOfMemory ? confinement.OUT_OF_MEMORY : 1);
});
// The process that the user started may be killed outright.
process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
process.channel?.unref();

await import('./main.js');
