// The last step of the build: joins the command into one file and compiles it, for start.cts.
import { chmodSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, type Plugin } from 'esbuild';

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

const leaveOut: Plugin = {
  name: 'leave out',
  setup(bundler) {
    // Node's build of SWI-Prolog starts sooner than the one that also runs in a browser.
    bundler.onResolve({ filter: /^swipl-wasm$/ }, () => ({ path: 'swipl-wasm/dist/swipl-node.js', external: true }));
    // What the other commands load when they run.
    bundler.onResolve({ filter: /./ }, ({ kind, importer }) => {
      const isOfLearn = ['learn', '../logic', '../rules'].some((folder) => importer.startsWith(here(folder)));
      return kind === 'dynamic-import' && !isOfLearn ? { external: true } : undefined;
    });
  },
};

const { outputFiles } = await build({
  entryPoints: [here('main.js')],
  bundle: true,
  platform: 'node',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'learnFolder' },
  minifyWhitespace: true,
  lineLimit: 120,
  plugins: [leaveOut],
  write: false,
});
const text = `(function (require, learnFolder) {'use strict';${outputFiles[0].text.replace(/^#!.*/, '')}})`;

// V8 otherwise compiles a function only when it is first called.
setFlagsFromString('--no-lazy');
const script = new Script(text);
setFlagsFromString('--lazy');
writeFileSync(here('bundled.txt'), text);
writeFileSync(here('bundled.cache'), script.createCachedData());

// npx does this only the first time that it sees a checkout, so a fresh build there would not start.
chmodSync(here('start.cjs'), 0o755);
