import { indices } from '../../src/logic/collections.js';
import { lines, names, type GROWING, type Input } from './inputs.js';

const DEEP = `${'['.repeat(1e7)}${']'.repeat(1e7)}`;
const DESCRIPTION = { protocol: 1, name: 'w', predicates: { p: ['t'], at: ['vector'] }, actions: { go: ['t'] } };
/** Answers `describe` with the first file, and all else with the second. */
const SERVER = `const [description, reply] = ['d.json', 'r.json'].map((file) => require('fs').readFileSync(file) + '\\n');
require('readline').createInterface(process.stdin).on('line', (line) => process.stdout.write(/describe/.test(line) ? description : reply));`;

const things = (count: number): string[] => indices(count).map((i) => `o${i}`);
const facts = (count: number): object => ({ facts: things(count).map((name) => ['p', name]) });
const declared = (count: number, types: string[]): object =>
  Object.fromEntries(things(count).map((name) => [name, types]));

function world(changes: object, reply: object | string, options = ''): Input {
  return {
    command: `discover --steps 5${options} --exec node\tw.cjs`,
    files: {
      'w.cjs': SERVER,
      'd.json': JSON.stringify({ ...DESCRIPTION, ...changes }),
      'r.json': typeof reply === 'string' ? reply : JSON.stringify(reply),
    },
    status: 3,
  };
}

function pddl(domain: string, objects = '', init = ''): Input {
  const text = `(define (domain d) (:predicates (p ?x) (q)) (:action a :parameters (?x) :effect (p ?x)) ${domain})
    (define (problem e) (:domain d) (:objects k ${objects}) (:init ${init}) (:goal (q)))`;
  return { command: 'discover --steps 5 --pddl d.pddl', files: { 'd.pddl': text } };
}

const log = (text: string | number): Input => ({ command: 'discover --log log', files: { log: text } });
const folder = (files: Input['files'], options = ''): Input => ({
  command: `explain .${options}`,
  files: {
    'run.json': JSON.stringify({ format: 1, method: 'insight', seed: 1, settings: {}, description: DESCRIPTION }),
    ...files,
  },
});

export const WORLDS_PAST_LIMITS: Record<string, () => Input> = {
  'world with an endless line': () => ({ command: 'discover --exec cat</dev/zero', files: {}, status: 3 }),
  'world with endless lines': () => ({ command: 'discover --exec yes', files: {}, status: 3 }),
  'world with JSON nested 10 million deep': () => world({}, `{"facts":[],"render":${DEEP}}`),
  'world with 2 million facts': () => world({}, facts(2e6)),
  'world with 2 million objects': () => world({}, { facts: [], objects: { t: things(2e6) } }),
  'world with 2 million actions on offer': () =>
    world({}, { facts: [], actions: things(2e6).map((name) => ['go', name]) }),
  'world with a million kinds of action': () => world({ actions: declared(1e6, []) }, facts(1)),
  'world with a billion choices of an action': () =>
    world({ actions: { go: ['t', 't', 't'] } }, facts(1000), ' --method adc'),
  'world with 100 million choices in all': () =>
    world({ actions: declared(1e4, ['t', 't']) }, facts(100), ' --method adc'),
  'world with a vector of 10 million numbers': () => world({}, { facts: [['at', Array(1e7).fill(1)]] }),
  'world with 50 MB of background': () => world({ background: 'q(a).'.repeat(1e7) }, facts(1)),
  'PDDL of 21 MB': () => ({ ...pddl(''), files: { 'd.pddl': 21e6 } }),
  'PDDL nested a million deep': () => pddl(`(:action b :effect ${'(and '.repeat(1e6)}${')'.repeat(1e6)})`),
  'PDDL with 2 million objects': () => pddl('', things(2e6).join(' ')),
  'PDDL with a million actions': () => pddl(lines(1e6, (i) => `(:action a${i})`)),
  'PDDL with a chain of 100,000 types': () => pddl(`(:types ${lines(1e5, (i) => `t${i + 1} - t${i}`)})`),
  'PDDL with a billion effects': () => pddl('(:action b :effect (forall (?x ?y ?z) (p ?x)))', things(1000).join(' ')),
  'log that never ends': () => ({ command: 'discover --log /dev/zero', files: {} }),
  'log with a line of 210 MB': () => log(`{${' '.repeat(210e6)}`),
  'log with JSON nested 10 million deep': () => log(`{"protocol":${DEEP}}`),
  'log with a fact of a million arguments': () => log(`facts,action\n"p(${names(1e6, 'a')})",go\nq,\n`),
  'log with a million kinds of action': () => log(`x,action\n${lines(1e6, (i) => `on,a${i}`)}`),
  'run with knowledge nested 10 million deep': () => folder({ 'knowledge.json': DEEP }),
  'run with a record of one endless line': () => folder({ 'experience.jsonl': 1e10 }),
  'state of a million facts': () => folder({ state: lines(1e6, (i) => `p(o${i}).`) }, ' --state state'),
};

export const GROWING_WORLDS: typeof GROWING = {
  'world: facts': { usual: 10_000, of: (size) => world({}, facts(size)) },
  'world: facts, under adc': { usual: 10_000, of: (size) => world({}, facts(size), ' --method adc') },
  'world: predicates': {
    usual: 1000,
    of: (size) => world({ predicates: { p: ['t'], ...declared(size - 1, ['t']) } }, facts(3)),
  },
  'world: kinds of action': { usual: 1000, of: (size) => world({ actions: declared(size, ['t']) }, facts(3)) },
  'world: numbers of a vector': {
    usual: 100,
    of: (size) =>
      world(
        {},
        {
          facts: [
            ['p', 'a'],
            ['at', indices(size)],
          ],
        },
      ),
  },
  'world: facts of background': {
    usual: 50_000,
    of: (size) => world({ background: `${lines(size, (i) => `q(o${i}).`)}r(X) :- p(X), q(X).` }, facts(3)),
  },
  'PDDL: objects and facts': {
    usual: 9000,
    of: (size) =>
      pddl(
        '',
        things(size).join(' '),
        lines(size / 2, (i) => `(p o${i})`),
      ),
  },
};
