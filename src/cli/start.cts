#!/usr/bin/env node
// Finding and compiling its modules takes `wundt learn` several times as long as an easy task does. So it starts from
// one file that the build has compiled (see bundle.ts), and skips Node's module loader by being CommonJS.
import fs = require('node:fs');
import url = require('node:url');
import vm = require('node:vm');

if (process.argv[2] === 'learn') {
  const filename = `${__dirname}/bundled.txt`;
  // Another release of Node rejects the compiled code, and compiles the text.
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), {
    filename,
    cachedData: fs.readFileSync(`${__dirname}/bundled.cache`),
  });
  (script.runInThisContext() as (load: NodeJS.Require, ownUrl: string) => void)(
    require,
    url.pathToFileURL(filename).href,
  );
} else {
  void import('./main.js');
}
