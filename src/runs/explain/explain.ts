import type { Finding } from '../../agent/audit.js';
import type { Percept } from '../../agent/perception.js';
import type { Action, Observation } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { printTerm } from '../../logic/syntax/printer.js';
import { accuracySentence, openLines } from '../../views/audit.js';
import type { Summary } from '../../views/summary.js';
import { claim, outline, type Expectation, type Reason } from '../../views/explanation/reason.js';
import { told } from '../../views/sentences/listing.js';
import type { Statement } from '../../views/statement.js';
import { tupleText } from '../../views/tuples.js';
import { listed } from '../../views/words.js';
import { actionIn, stateIn, type Facts } from '../ask/given.js';
import { folderOf, recordedUpTo } from '../ask/recorded.js';
import { perceived } from '../ask/standpoint.js';
import { methodNamed } from '../methods/index.js';
import type { Findings, Learned } from '../methods/method.js';
import { checkCount } from '../plan.js';
import { drawingOn, recall, type RecallOptions } from '../recall.js';
import { RunFolder } from '../run-folder.js';

export interface ExplainOptions extends RecallOptions {
  /** Facts, as Prolog or JSON text or as data. */
  readonly state?: Facts | Observation;
  /** Names that text in messages. */
  readonly stateFile?: string;
  /** In place of `state`: the one before this step of a saved run, counted from 1. */
  readonly step?: number;
  /** As Prolog or JSON text, or as data. With `step`, the default is the action that was taken. */
  readonly action?: string | Action;
}

export interface Explanation {
  /** For people: the theory or, if a state was given, what it expects there. */
  readonly text: string;
  readonly statements: readonly Statement[];
  /** What the theory does not explain. */
  readonly open: readonly Finding[];
  readonly expectation?: Expectation;
}

/** A run's theory in plain sentences, or why it expects an action to work or fail in a state. */
export async function explain(
  run: string | (Learned & { folder?: string }),
  options: ExplainOptions = {},
): Promise<Explanation> {
  const { state, step } = options;
  checkCount('the step', step, 1);
  if (state !== undefined && step !== undefined) throw new InputError('give a state or a step, not both');
  const learned = await recall(run, options);
  const { perception, names, findings } = learned;
  const { statements } = findings;
  const open = summaryOf(run)?.open ?? findings.audit?.open ?? [];
  if (state === undefined && step === undefined) {
    if (options.action !== undefined)
      throw new InputError('an action needs a state to be done in, or a step of the run');
    return {
      text: [overview(learned, findings), ...told(statements), ...openLines(open)].join('\n'),
      statements,
      open,
    };
  }

  const concepts = statements.flatMap(({ concept }) => (concept ? [`${concept.name}/${concept.arity}`] : []));
  const given = state === undefined ? undefined : stateIn(state, perception.vocabulary, concepts, options.stateFile);
  const recorded = step === undefined ? undefined : recordedUpTo(step, folderOf(run), learned.plan.description);
  const asked = options.action === undefined ? undefined : actionIn(options.action, perception.vocabulary);
  const seen = await perceived(
    recorded?.observations ?? [given!.observation],
    perception,
    recorded ? folderOf(run).path : options.stateFile,
  );
  const [percepts, done] = [recorded ? seen.slice(0, -1) : seen, recorded?.actions.at(-1)];
  const question = {
    percepts,
    actions: recorded?.actions.slice(0, -1) ?? [],
    others: given?.others ?? [],
    action: asked ?? done,
  };
  const expectation = await drawingOn(run, () =>
    methodNamed(learned.plan.method).expect(learned, perception, names, question),
  );
  const reasons = [
    ...strangers(question.action, percepts.at(-1)!),
    ...expectation.reasons,
    ...(done ? [happened(`At step ${step} it did ${tupleText(done)}`, seen)] : []),
  ];
  return { text: outline(reasons).join('\n'), statements, open, expectation: { ...expectation, reasons } };
}

function overview({ plan }: Learned, { counts: { bits }, audit }: Findings): string {
  const title = `The theory of the world ${JSON.stringify(plan.description.name)}, by the method ${plan.method}.`;
  if (!bits)
    return `${title}\nThis method learns concepts and a policy. It has no laws, and does not measure its theory in bits.`;
  return `${title}\nIt is ${Math.round(bits.theory)} bits long.${audit ? `\n${accuracySentence(audit)}` : ''}`;
}

/** It also knows how play went, which the theory's own audit cannot tell. */
function summaryOf(run: string | (Learned & { summary?: Summary })): Summary | undefined {
  if (typeof run !== 'string') return run.summary;
  const folder = new RunFolder(run);
  return folder.hasResults ? folder.readSummary() : undefined;
}

/** A mistyped name is the likeliest cause of a puzzling answer. */
function strangers(
  action: Action | undefined,
  { observation: { facts, objects = {}, actions = [] } }: Percept,
): Reason[] {
  const known = new Set<unknown>([...facts, ...Object.values(objects), ...actions].flat());
  const unknown =
    action?.slice(1).filter((value): value is string => typeof value === 'string' && !known.has(value)) ?? [];
  return unknown.length > 0
    ? [claim(`Note that no fact of this state mentions ${listed(unknown.map(printTerm), 'or')}.`)]
    : [];
}

function happened(opening: string, percepts: readonly Percept[]): Reason {
  const [before, after] = percepts.slice(-2).map(({ facts }) => new Set(facts.map(printTerm)));
  const lacking = (verb: string, some: Set<string>, others: Set<string>): Reason[] => {
    const facts = [...some].filter((fact) => !others.has(fact));
    return facts.length > 0 ? [claim(`${verb} ${listed(facts)}`)] : [];
  };
  const changes = [...lacking('added', after, before), ...lacking('deleted', before, after)];
  const { reward } = percepts.at(-1)!.observation;
  const rest = changes.length > 0 ? 'which:' : 'which changed nothing.';
  return claim(`${opening}${reward ? ` for a reward of ${reward}` : ''}, ${rest}`, changes);
}
