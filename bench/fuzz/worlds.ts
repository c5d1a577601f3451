import { readFileSync } from 'node:fs';
import { Vocabulary } from '../../src/agent/vocabulary.js';
import { WorldError, type World } from '../../src/agent/world.js';
import { readClauses } from '../../src/logic/syntax/reader.js';
import { actionIn, stateIn } from '../../src/runs/ask/given.js';
import { inertText, refuseUnlessInert } from '../../src/views/inert-prolog.js';
import { CheckedWorld } from '../../src/worlds/checked-world.js';
import { parseJson } from '../../src/worlds/json.js';
import { lineLog } from '../../src/worlds/logs/line-log.js';
import type { Log } from '../../src/worlds/logs/log.js';
import { csvLog } from '../../src/worlds/logs/csv-log.js';
import { PddlWorld } from '../../src/worlds/pddl/pddl-world.js';
import { readDomain, readProblem } from '../../src/worlds/pddl/reader.js';
import { readDefinitions } from '../../src/worlds/pddl/syntax.js';
import { checkedDescription, checkedObservation, tuplesIn } from '../../src/worlds/protocol.js';
import type { Reader } from './fuzz.js';

const DESCRIPTION = `{"protocol":1,"name":"shelf","partial":false,"background":"big(X) :- size(X, 9).",
"predicates":{"on":["box","box"],"size":["box","number"],"hue":["box","#hue"],"at":["box","vector"],"lit":[]},
"actions":{"grab":["box"],"turn":[{"number":[-1,1]}],"go":[{"vector":[[0,1],[0,2]]}]}}`.replaceAll('\n', '');
const RESET = `{"facts":[["on","a","b"],["size","a",2.5],["hue","b","red"],["lit"]],"goal":[["on","b","a"]]}`;
const STEP = `{"facts":[["on","b","a"]],"objects":{"box":["a",7]},"actions":[["turn",0.5]],"reward":-1,"terminated":false,"truncated":null}`;
const LOG = `${DESCRIPTION}
{"request":{"op":"reset","seed":1},"reply":${RESET}}
{"request":{"op":"step","action":["go",[1,0.5]]},"reply":${STEP}}
`;
const SHELF = checkedDescription(JSON.parse(DESCRIPTION));
const VOCABULARY = new Vocabulary(SHELF, []);

const example = (name: string): string =>
  readFileSync(new URL(`../../examples/pddl/${name}.pddl`, import.meta.url), 'utf8');
const ignore = (): void => {};

/** What a log gives must keep to the protocol, or the run that is made of it could not be opened. */
function readWhole({ description: given, entries }: Log): void {
  const description = checkedDescription(given);
  for (const { action, observation } of entries) {
    checkedObservation(observation, description);
    if (action) tuplesIn('action', [action], 'actions', description);
  }
}

/** So must a world that is made of PDDL, whatever is done in it. */
async function play(unchecked: World): Promise<void> {
  const world = new CheckedWorld(unchecked);
  const [{ actions }, { objects }] = [await world.describe(), await world.reset(0)];
  for (const [name, types] of Object.entries(actions))
    await world.step([name, ...types.map((type) => objects![type as string][0] ?? 'nothing')]);
}

export const WORLD_READERS: readonly Reader[] = [
  {
    name: 'protocol',
    samples: [`${DESCRIPTION}\n${RESET}\n${STEP}`, `${DESCRIPTION}\n{"facts":[["at","a",[1,-2e3]]],"error":null}`],
    // A world's fault is placed by the request that it answers.
    isRefusal: (error) => error instanceof WorldError || error instanceof SyntaxError,
    read(text) {
      const [first, ...replies] = text.split('\n').map(parseJson);
      const description = checkedDescription(first);
      for (const reply of replies) checkedObservation(reply, description);
    },
  },
  {
    name: 'pddl',
    samples: [
      (example('domain') + example('village')).replaceAll(/;.*/g, ''),
      `(define (domain d) (:types a b - c) (:constants k - a) (:predicates (p ?x - (either a b)) (q))
       (:action go :parameters (?x -c) :precondition (and (not (= ?x k))) :effect (forall (?y - b) (when (q) (p ?y)))))
       (define (problem e) (:domain d) (:objects m n - b) (:init (q) (not (p k))) (:goal (p m)))`,
    ],
    wholeFile: /^it holds no domain/,
    read(text, file) {
      const [first, ...rest] = readDefinitions(text, file);
      const domain = readDomain(first);
      const problems = rest.map((each) => readProblem(each, domain));
      return problems.length > 0 && play(new PddlWorld(domain, problems));
    },
  },
  {
    name: 'log-lines',
    samples: [LOG, LOG.replace(',"at":["box","vector"]', '').repeat(2)],
    wholeFile: /^the file is empty/,
    read: (text, file) => readWhole(lineLog(text.split('\n'), file, ignore)),
  },
  {
    name: 'log-table',
    samples: [
      'episode,door,hot,degrees,#room,action,reward,done\n1,shut,no,20.5,3,heat,0,no\n1,ajar,yes,NA,4,,,\n2,shut,no,9,3,open,1,yes\n',
      'Oven\r\n\r\nt;x;next_x;action;truncated\r\n0;1,5;2;0,25;0\r\n1;2;3;1;1\r\n',
      'facts,goal_facts,action\n"box(a, red) on(a, b).",on(b;a),"push(a, 2)"\n"box(b, tan)|lit",,wait\nlit,,\n',
    ],
    wholeFile: /^the file is empty|^no row has an action|^the table has no rows|^the log holds no step/,
    read: (text, file) => readWhole(csvLog(text, { file, name: 'log', warn: ignore })),
  },
  {
    name: 'background',
    samples: [
      ":- dynamic a/1. % it's\n:- use_module(library(lists)).\nb('x. y', \"z\") :- \\+ a(0'c). /* c */\n:- halt.\nuser:d --> [e].\n",
    ],
    read(text, file) {
      readClauses(text, file);
      refuseUnlessInert(inertText(text));
    },
  },
  {
    name: 'explain-state',
    samples: [
      "on(a, 'B'). size(a, 2.5), lit. % a note\nwanted(hue(a, red)). seen(0, lit). did(0, grab(a)). tall(a)",
      '[at(a, [1, 2]), hue(a, "red")]',
      '[["on","a","b"],["lit"]]',
      RESET,
    ],
    wholeFile: /JSON|must be|" (is not among|has)|^it answered/,
    read: (text, file) => stateIn(text, VOCABULARY, ['tall/1'], file),
  },
  {
    name: 'explain-action',
    samples: ['grab(a)', 'go([1, 0.5]).', '["turn", -1]'],
    wholeFile: /JSON|must be|" (is not among|has)|^give exactly one|^the world has no action/,
    read: (text) => actionIn(text, VOCABULARY),
  },
];
