import { availableActions } from '../../agent/available-actions.js';
import { InsightAgent } from '../../agent/insight/agent.js';
import type { Knowledge } from '../../agent/insight/knowledge.js';
import { DEFAULT_SETTINGS, settingsWith, type Settings } from '../../agent/insight/settings.js';
import type { EpisodeRules } from '../../agent/life.js';
import type { Perception } from '../../agent/perception.js';
import type { Description } from '../../agent/world.js';
import { callsIn } from '../../logic/goals.js';
import { within } from '../../logic/halting.js';
import { InputError } from '../../logic/input-error.js';
import { Random } from '../../logic/random.js';
import { indicatorOf, literal, type Term } from '../../logic/term.js';
import { quote } from '../../logic/text.js';
import type { Concept } from '../../theory/theory.js';
import { LawExplainer, type Scene } from '../../views/explanation/laws.js';
import { editionOf } from '../../views/insight/edition.js';
import { printTheory } from '../../views/insight/prolog.js';
import { statementsOf } from '../../views/insight/statements.js';
import { told } from '../../views/sentences/listing.js';
import type { Renaming } from '../../views/statement.js';
import { literalOf } from '../../views/tuples.js';
import { counted } from '../../views/words.js';
import { audited } from '../audit/audit.js';
import { HURRIED_WEIGHT } from '../audit/record.js';
import { unguarded } from '../logs/guards.js';
import { InsightWatcher } from '../trace/insight-watcher.js';
import type { Findings, Learned, Method, Question } from './method.js';

/** Of each kind of statement, so that the account fits a screen or two. */
const STATEMENTS_SHOWN = 8;
/** States and laws keep a bit for each argument in one small integer. */
const MOST_ARGUMENTS = 30;
/** What a run that was told to stop may spend on finding skills. */
const HURRIED_SKILL_MILLISECONDS = 300;

export const insight: Method<Settings, Knowledge, Knowledge> = {
  options: Object.keys(DEFAULT_SETTINGS),
  settingsWith,
  isWhole,
  heritageOf: (knowledge) => ({ ...unguarded(knowledge), audit: undefined }),

  async learner({ settings, seed, heritage, description }, perception, warn) {
    refuseIfWide(description);
    const agent = new InsightAgent(perception, { settings, random: new Random(seed), knowledge: heritage });
    const [laws, offered] = [agent.theory.laws.length, heritage?.theory.laws.length ?? 0];
    if (laws < offered) warn(`of the earlier run, ${laws} of ${offered} laws apply here`);
    return {
      agent,
      watcher: new InsightWatcher(agent),
      counts: () => ({ laws: agent.theory.laws.length, concepts: agent.theory.concepts.length }),
      knowledge: () => agent.knowledge(),
      findings: (renaming, options) => findingsOf(agent.knowledge(options), perception, renaming),
      audited(record, { renaming = {}, hurried, amend }) {
        const learned = hurried
          ? (within(HURRIED_SKILL_MILLISECONDS, () => agent.knowledge()) ?? agent.knowledge({ quick: true }))
          : agent.knowledge();
        const most = hurried ? HURRIED_WEIGHT : undefined;
        const knowledge = audited(amend?.(learned) ?? learned, perception, record, most);
        return { knowledge, findings: findingsOf(knowledge, perception, renaming) };
      },
      play: () => agent.play,
    };
  },

  audited: (knowledge, perception, record) => (knowledge.audit ? knowledge : audited(knowledge, perception, record())),
  player: async (learned, perception) => playerOf(learned, perception),
  reasonOf: (player) => (player as InsightAgent).choice!.reason,
  recall: async ({ knowledge }, perception, renaming) => findingsOf(knowledge, perception, renaming),

  async expect(learned, perception, renaming, question) {
    const { prior, vocabulary } = perception;
    const edition = editionOf(learned.knowledge, prior, renaming);
    return prior.background.run(() => {
      const explainer = new LawExplainer(edition, sceneAfter(question, playerOf(learned, perception)));
      if (question.action) return explainer.of(literalOf(question.action));
      return explainer.among(
        availableActions(vocabulary.description, question.percepts.at(-1)!.observation).map(literalOf),
      );
    });
  },
};

function isWhole({ theory: { concepts, laws, payoffs } }: Knowledge): boolean {
  const clauses = concepts.flatMap((concept) => concept.clauses);
  const terms = [
    ...[...laws, ...payoffs, ...clauses].flatMap(({ body }) => body),
    ...laws.flatMap(({ action, adds, deletes }) => [action, ...adds, ...deletes]),
    ...clauses.map(({ head }) => head),
  ];
  const definesItself = ({ name, sorts, origin, clauses: own }: Concept): boolean =>
    origin === 'plans' || own.every(({ head }) => indicatorOf(head) === `${name}/${sorts.length}`);
  return terms.every(isTerm) && concepts.every(definesItself);
}

function isTerm(term: Term): boolean {
  if (typeof term !== 'object') return typeof term === 'string' || typeof term === 'number';
  if (term.kind === 'compound') return typeof term.name === 'string' && term.args.every(isTerm);
  if (term.kind === 'list') return term.items.every(isTerm);
  return term.kind === 'variable' ? typeof term.name === 'string' : term.kind === 'float' || term.kind === 'text';
}

function refuseIfWide({ predicates, actions }: Description): void {
  const wide = [...Object.entries(predicates), ...Object.entries(actions)].find(
    ([, types]) => types.length > MOST_ARGUMENTS,
  );
  if (wide)
    throw new InputError(
      `${quote(wide[0])} has more than the ${MOST_ARGUMENTS} arguments that the method insight allows. Split it, or use a vector`,
    );
}

export function playerOf({ plan, knowledge }: Learned<EpisodeRules, Knowledge>, perception: Perception): InsightAgent {
  return new InsightAgent(perception, {
    settings: plan.settings as Settings,
    random: new Random(plan.seed),
    knowledge,
    plays: true,
  });
}

/** The player lives through the episode, so that the state holds what it would remember. */
function sceneAfter({ percepts, actions, others }: Question, player: InsightAgent): Scene {
  const { signature, translator, perception } = player;
  const moments = percepts.map((percept, time) => {
    if (time === 0) player.begin(percept);
    else player.observe({ action: actions[time - 1], percept, reward: 0, final: false });
    const atoms = player.outlook.trail.states[time]
      .atoms()
      .filter(({ predicate }) => signature.perceived.has(predicate));
    return atoms.map((atom) => translator.literalOf(atom));
  });
  const history = [
    ...moments.flatMap((facts, time) => facts.map((fact) => literal('seen', [time, fact]))),
    ...actions.map((action, time) => literal('did', [time, literalOf(action)])),
  ];
  const { unmet, observation } = percepts.at(-1)!;
  return {
    perceived: signature.perceived.keys(),
    facts: [...moments.at(-1)!, ...unmet, ...others, ...(actions.length > 0 ? history : [])],
    goal: observation.goal?.map((fact) => perception.vocabulary.factTerm(fact)) ?? [],
  };
}

function findingsOf(knowledge: Knowledge, { prior }: Perception, renaming: Renaming): Findings {
  const edition = editionOf(knowledge, prior, renaming);
  const { concepts, insights, bits } = edition;
  const statements = statementsOf(edition);
  const count = (kind: string): number => statements.filter((each) => each.kind === kind).length;
  const invented = new Set(concepts.flatMap(({ clauses }) => clauses.map(({ head }) => indicatorOf(head))));
  const isHierarchical = ({ clauses }: Concept): boolean =>
    clauses.some(({ head, body }) =>
      body.flatMap(callsIn).some((call) => invented.has(call) && call !== indicatorOf(head)),
    );
  return {
    counts: {
      laws: count('law'),
      concepts: concepts.length,
      conceptKinds: { general: concepts.length, singleton: 0, hierarchical: concepts.filter(isHierarchical).length },
      states: count('state'),
      skills: count('skill'),
      insights: insights.map((each) => ({
        ...each,
        bitsBefore: tenths(each.bitsBefore),
        bitsAfter: tenths(each.bitsAfter),
      })),
      bits: { theory: tenths(bits.theory), errors: tenths(bits.errors) },
    },
    theory: () => printTheory(edition, statements),
    statements,
    audit: knowledge.audit,
    account: [...told(statements, { most: STATEMENTS_SHOWN, evidence: false }), ...tableNote(knowledge)],
  };
}

function tableNote({ table }: Knowledge): string[] {
  if (!table) return [];
  const cells = counted(Object.keys(table.best).length, 'cell');
  return [
    '',
    `The laws do not predict this world, so it acts by a table of ${cells}, which is in knowledge.json only.`,
  ];
}

function tenths(bits: number): number {
  return Math.round(10 * bits) / 10;
}
