// The last step of the build: joins the command into one file and compiles it, for start.cts.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, type Plugin } from 'esbuild';
import { noticesOf } from './notices.js';

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

const leaveOut: Plugin = {
  name: 'leave out',
  setup(bundler) {
    // Node's build of SWI-Prolog starts sooner than the one that also runs in a browser.
    bundler.onResolve({ filter: /^swipl-wasm$/ }, () => ({ path: 'swipl-wasm/dist/swipl-node.js', external: true }));
    // What the other commands load when they run.
    bundler.onResolve({ filter: /./ }, ({ kind, importer }) => {
      const isOfLearn = ['commands/learn', 'learn', '../logic', '../rules'].some((folder) =>
        importer.startsWith(here(folder)),
      );
      return kind === 'dynamic-import' && !isOfLearn ? { external: true } : undefined;
    });
  },
};

/** A module finds its worker and the package's files from its own address, which it must keep in the bundle. */
const keepAddresses: Plugin = {
  name: 'keep addresses',
  setup(bundler) {
    bundler.onLoad({ filter: /\.js$/ }, ({ path }) => {
      const address = `new URL(${JSON.stringify(relative(here('.'), path))}, bundleFolder)`;
      return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', address) };
    });
  },
};

const { outputFiles, metafile } = await build({
  entryPoints: [here('main.js')],
  bundle: true,
  platform: 'node',
  supported: { 'dynamic-import': false },
  minifyWhitespace: true,
  lineLimit: 120,
  plugins: [leaveOut, keepAddresses],
  write: false,
  metafile: true,
});
const notices = noticesOf(Object.keys(metafile.inputs), process.cwd());
const text = `(function (require, bundleFolder) {'use strict';${outputFiles[0].text}})\n${notices}`;

// V8 otherwise compiles a function only when it is first called.
setFlagsFromString('--no-lazy');
const script = new Script(text);
setFlagsFromString('--lazy');
writeFileSync(here('bundled.txt'), text);
writeFileSync(here('bundled.cache'), script.createCachedData());

// npx does this only the first time that it sees a checkout, so a fresh build there would not start.
chmodSync(here('start.cjs'), 0o755);
