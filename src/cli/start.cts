#!/usr/bin/env node
// Finding and compiling its modules takes `wundt learn` several times as long as an easy task does. So it starts from
// one file that the build has compiled (see bundle.ts), and skips Node's module loader by being CommonJS.
import fs = require('node:fs');
import url = require('node:url');
import vm = require('node:vm');

type Bundle = (load: NodeJS.Require, folder: URL) => void;

const LIMITS = '/proc/self/limits';
const addressSpace = fs.existsSync(LIMITS) && /^Max address space +(\d+)/m.exec(fs.readFileSync(LIMITS, 'utf8'));

if (addressSpace) {
  (require('./confine.cjs') as typeof import('./confine.cjs')).confine(Number(addressSpace[1]));
} else if (process.argv[2] === 'learn') {
  const filename = `${__dirname}/bundled.txt`;
  // Another release of Node rejects the compiled code, and compiles the text.
  const cachedData = fs.readFileSync(`${__dirname}/bundled.cache`);
  const script = new vm.Script(fs.readFileSync(filename, 'utf8'), { filename, cachedData });
  (script.runInThisContext() as Bundle)(require, url.pathToFileURL(`${__dirname}/`));
} else {
  void import('./main.js');
}
