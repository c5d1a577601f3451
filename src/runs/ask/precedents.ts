// What a run's record shows of its world that the description does not: how episodes start, and which names there are.
import { kindOf } from '../../agent/vocabulary.js';
import type { ArgumentType, Description, Fact, Observation, Value } from '../../agent/world.js';
import { memo, spread, tuplesOf } from '../../logic/collections.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { cutShort } from '../../views/tuples.js';
import { listed } from '../../views/words.js';
import { MOST_WEIGHT, RecordSample, type Stretch } from '../audit/record.js';
import { recordedExchanges } from '../experience.js';
import { RunFolder } from '../run-folder.js';

const VALUES_SHOWN = 12;
/** The recorded states on which a predicate's name is checked, and the most facts that a name may imply. */
const [SAMPLE, MOST_IMPLIED] = [40, 10_000];

export class Precedents {
  /** Each from its start. */
  readonly episodes: readonly Stretch[];
  /** The steps after which the world cuts an episode short, if it was seen to. */
  readonly stepLimit?: number;
  /** Whether `true` and `false` are JSON's, and not text. */
  readonly hasBooleans: boolean;
  private readonly isWhole: boolean;
  /** By type, in facts, in actions and in `objects`. */
  private readonly values = new Map<ArgumentType, Set<Value>>();
  /** The types of which the world lists its objects. */
  private readonly listedTypes = new Set<string>();
  /** The predicates of which every recorded state has a fact. */
  private readonly constant: readonly string[];
  /** The predicates whose facts were always those that their names imply. */
  private readonly implied: readonly string[];

  /** Of a long record it reads the beginning. A run that was not saved has none. */
  constructor(
    private readonly description: Description,
    folder: string | undefined,
  ) {
    const record = new RecordSample();
    this.isWhole = folder !== undefined && readInto(record, new RunFolder(folder), description);
    const stretches = record.stretches(Infinity);
    this.episodes = stretches.filter(({ offset }) => offset === 0);
    const cut = this.episodes.filter(({ steps }) => steps.at(-1)!.observation.truncated);
    this.stepLimit = cut.length > 0 ? Math.max(...cut.map(({ steps }) => steps.length)) : undefined;

    const observations = stretches.flatMap(({ start, steps }) => [start, ...steps.map((step) => step.observation)]);
    const note = (type: ArgumentType, value: Value): void => {
      if (isNamed(type)) memo(this.values, type, () => new Set()).add(value);
    };
    for (const { action } of stretches.flatMap(({ steps }) => steps)) visit(action, description.actions, note);
    for (const { facts, objects = {} } of observations) {
      for (const fact of facts) visit(fact, description.predicates, note);
      for (const [type, names] of Object.entries(objects)) {
        this.listedTypes.add(type);
        for (const name of names) note(type, name);
      }
    }
    this.hasBooleans = [...this.values.values()].some((values) => values.has(true) || values.has(false));
    this.constant = Object.keys(description.predicates).filter(
      (name) => observations.length > 0 && observations.every(({ facts }) => facts.some(([own]) => own === name)),
    );
    const sample = spread(observations, SAMPLE);
    const keyOf = (facts: readonly Fact[]): string => facts.map(String).sort().join(' ');
    this.implied = Object.keys(description.predicates).filter(
      (name) =>
        sample.some(({ facts }) => facts.some(([own]) => own === name)) &&
        sample.every((each) => keyOf(this.impliedBy(name, each)) === keyOf(each.facts.filter(([own]) => own === name))),
    );
  }

  /** With its objects, and with what goes without saying, as that a silo is a silo. */
  completed(given: Observation): Observation {
    const observation = this.withObjects(given);
    const unsaid = this.implied.filter((name) => !given.facts.some(([own]) => own === name));
    const added = unsaid.flatMap((name) => this.impliedBy(name, observation));
    return added.length > 0 ? this.withObjects({ ...given, facts: [...given.facts, ...added] }) : observation;
  }

  /** `silo` and `is_silo` hold of all silos, `is_home` of `home`, and `not_lit` wherever `lit` does not. */
  private impliedBy(name: string, { facts, objects = {} }: Observation): Fact[] {
    const { predicates } = this.description;
    const [types, [, prefix, stem]] = [predicates[name], /^(is_|not_|)(.*)$/s.exec(name)!];
    const isKind = prefix !== 'not_' && types.length === 1 && types[0] === stem;
    if (!isKind && prefix !== 'not_') return prefix && types.length === 1 ? [[name, stem]] : [];
    const things = new Map<ArgumentType, Set<Value>>(
      Object.entries(objects).map(([type, own]) => [type, new Set(own)]),
    );
    for (const fact of facts) visit(fact, predicates, (type, value) => memo(things, type, () => new Set()).add(value));
    const ranges = types.map((type) => [...(things.get(type) ?? [])]);
    if (ranges.reduce((count, { length }) => count * length, 1) > MOST_IMPLIED) return [];
    const denied = new Set(isKind ? [] : facts.flatMap(([own, ...args]) => (own === stem ? String(args) : [])));
    return tuplesOf(ranges).flatMap((args): Fact[] => (denied.has(String(args)) ? [] : [[name, ...args]]));
  }

  /**
   * The observation with the `objects` that its world would have listed. They are those that it mentions, in a fact of
   * the type or under a name that had the type on record. An attribute, or a type of which it has none, takes all on record.
   */
  private withObjects(observation: Observation): Observation {
    const { facts, goal = [], objects = {} } = observation;
    const typed = new Map<ArgumentType, Value[]>();
    for (const fact of [...facts, ...goal])
      visit(fact, this.description.predicates, (type, value) => memo(typed, type, () => []).push(value));
    const mentioned = new Set([...typed.values()].flat());
    const lacking = [...this.listedTypes].filter((type) => !Object.hasOwn(objects, type));
    const found = lacking.map((type): [string, Value[]] => {
      const recorded = [...(this.values.get(type) ?? [])];
      const own = [...(typed.get(type) ?? []), ...recorded.filter((name) => mentioned.has(name))];
      return [type, [...new Set(kindOf(type) === 'entity' && own.length > 0 ? own : [...own, ...recorded])]];
    });
    return found.length > 0 ? { ...observation, objects: { ...objects, ...Object.fromEntries(found) } } : observation;
  }

  /** How the facts are unlike all on record, which is mostly a slip. */
  doubtsAbout({ facts, goal = [], objects = {} }: Observation): string[] {
    const doubts = new Set<string>();
    const lacking = this.constant.filter((name) => !facts.some(([own]) => own === name));
    if (lacking.length > 0)
      doubts.add(`The state has no fact of ${listed(lacking.map(printTerm), 'or')}, unlike those on record.`);
    const mentioned = new Set<unknown>([...facts, ...Object.values(objects)].flat());
    for (const fact of goal) {
      visit(fact, this.description.predicates, (type, value) => {
        const isNew = kindOf(type) === 'entity' && !mentioned.has(value) && !this.values.get(type)?.has(value);
        if (isNew) doubts.add(`Only the goal mentions ${String(value)}.`);
      });
    }
    for (const fact of this.isWhole ? [...facts, ...goal] : []) {
      visit(fact, this.description.predicates, (type, value) => {
        const known = [...(this.values.get(type) ?? [])].map(String);
        if (kindOf(type) !== 'attribute' || known.includes(String(value))) return;
        const others = known.length > 0 ? `, only ${listed(cutShort(known, VALUES_SHOWN, String))}` : '';
        doubts.add(`The record has no ${(type as string).slice(1)} ${String(value)}${others}.`);
      });
    }
    return [...doubts];
  }
}

/** True if that was all of it. What comes before any damage is still of use. */
function readInto(record: RecordSample, folder: RunFolder, description: Description): boolean {
  let weight = 0;
  try {
    for (const { request, observation } of recordedExchanges(folder.experienceFile, description)) {
      weight += observation.facts.length + 1;
      if (weight > MOST_WEIGHT / 2 || (request.op === 'step' && record.isEmpty)) return false;
      record.add(observation, request.op === 'step' ? request.action : undefined);
    }
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
  return record.steps > 0;
}

function isNamed(type: ArgumentType): boolean {
  return kindOf(type) === 'entity' || kindOf(type) === 'attribute';
}

function visit(
  [name, ...values]: Fact,
  declarations: Description['predicates'],
  each: (type: ArgumentType, value: Value) => void,
): void {
  values.forEach((value, i) => each(declarations[name][i], value));
}
