// Each file of a run folder is damaged in a copy of a sound one, which is then opened in one of the ways that read it.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { act, discover, explain, exportPddl, InputError, type World } from '../../src/index.js';
import { memo } from '../../src/logic/collections.js';
import { textHash } from '../../src/logic/hash.js';
import { recordedExchanges, replay } from '../../src/runs/experience.js';
import { recall, restart } from '../../src/runs/recall.js';
import { RunFolder } from '../../src/runs/run-folder.js';
import { Recording } from '../../src/runs/trace/recording.js';
import { endingOf } from '../../src/runs/trace/report.js';
import { untilAborted } from '../../src/runs/turns.js';
import type { Reader } from './fuzz.js';

const FIXTURES = { adc: 'run-format-1', insight: 'run-format-1-insight' };
/** Of a record or a trace, which is enough for each kind of line. */
const LINES = 5;

type Method = keyof typeof FIXTURES;
type Opening = (folder: RunFolder, method: Method) => unknown;

function fixture(method: Method, name = ''): string {
  return fileURLToPath(new URL(`../../test/fixtures/${FIXTURES[method]}/${name}`, import.meta.url));
}

function sample(method: Method, name: string): string {
  const text = readFileSync(fixture(method, name), 'utf8');
  return name.endsWith('.jsonl') ? text.split(/(?<=\n)/, LINES).join('') : text;
}

/** Gives the first replies on record, whatever is done. */
function recordedWorld(method: Method): World {
  const [description, start, next] = sample(method, 'experience.jsonl')
    .split('\n', 3)
    .map((line) => JSON.parse(line));
  return { describe: () => description, reset: () => start.reply, step: () => ({ ...next.reply, truncated: true }) };
}

const played: Opening = ({ path }, method) => act(path, recordedWorld(method), { episodes: 1 });
const inherited: Opening = ({ path }, method) => discover(recordedWorld(method), { from: path, steps: 2 });
const explained: Opening = ({ path }) => explain(path, { step: 2 });
const exported: Opening = ({ path }) => exportPddl(path);
const replayed: Opening = async (folder) => {
  const { plan, life } = await restart(folder, folder.readPlan());
  await replay(folder.experienceFile, plan.description, life, untilAborted());
};
const listed: Opening = (folder) => [...recordedExchanges(folder.experienceFile, folder.readPlan().description)];
const shown: Opening = (folder) => {
  const recording = new Recording(folder);
  const { episodes, versions } = recording.overview({
    headline: endingOf(folder.readSummary()),
    open: [],
    theory: [],
    names: {},
  });
  return [episodes > 0 && recording.reel(0), versions.map((step) => recording.version(step))];
};

let scratch: string | undefined;

function copyOf(method: Method): string {
  if (scratch === undefined) process.once('exit', () => rmSync(scratch!, { recursive: true }));
  const path = mkdtempSync(join((scratch ??= mkdtempSync(join(tmpdir(), 'wundt-fuzz-'))), method));
  cpSync(fixture(method), path, { recursive: true });
  writeFileSync(join(path, 'experience.jsonl'), sample(method, 'experience.jsonl'));
  return path;
}

/** Using a folder takes ten times as long as parsing its file, so four inputs in five are only parsed. */
function mostly(parsed: Opening, uses: readonly Opening[]): Opening[] {
  return uses.flatMap((use) => [use, parsed, parsed, parsed, parsed]);
}

/** `ofAdc` tells from the text that it belongs to the folder of that method. */
function fileReader(name: string, openings: readonly Opening[], ofAdc?: RegExp): Reader {
  const copies = new Map<Method, string>();
  return {
    name,
    samples: [sample('insight', name), ...(ofAdc ? [sample('adc', name)] : [])],
    isRefusal: (error) => error instanceof InputError && error.reason.includes('cannot be written as PDDL'),
    wholeFile: /^is damaged|^is in format|^holds no laws|^the run learned in|^in this state|so no step 2$/,
    read(text) {
      const method = ofAdc?.test(text) ? 'adc' : 'insight';
      const path = memo(copies, method, () => copyOf(method));
      writeFileSync(join(path, name), text);
      const open = openings[this.samples.includes(text) ? 0 : (textHash(text) >>> 0) % openings.length];
      return open(new RunFolder(path), method);
    },
  };
}

export const RUN_FOLDER_READERS: readonly Reader[] = [
  fileReader(
    'run.json',
    mostly((folder) => folder.readPlan(), [replayed, played, explained, shown]),
    /"adc"/,
  ),
  fileReader('knowledge.json', [played, inherited, explained, exported], /skillsInUse|"era"/),
  fileReader('summary.json', [shown], /"adc"/),
  fileReader(
    'names.json',
    mostly((folder) => folder.readNames(), [({ path }) => recall(path)]),
  ),
  fileReader('experience.jsonl', mostly(listed, [replayed, explained, shown]), /button/),
  fileReader('trace.jsonl', [shown]),
];
