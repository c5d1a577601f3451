// The text of theory.pl for the insight agent: what it learned first, and what runs that last.
import { callsIn } from '../../logic/goals.js';
import { indicatorOf } from '../../logic/term.js';
import { askedIn, NEXT } from '../../planning/context.js';
import { auditLines } from '../audit.js';
import { actionGoal, backgroundSection, dynamic, section, theoryText, unmetClauses, WIDTH } from '../prolog-text.js';
import type { Statement } from '../statement.js';
import { wrapped } from '../words.js';
import type { Edition } from './edition.js';
import {
  afterClause,
  CERTAIN_OUTCOME,
  chanceClauses,
  leavesClause,
  rememberedClause,
  rewardClause,
} from './machinery.js';
import { isChancy, isTabled } from './statements.js';

export function printTheory(edition: Edition, statements: readonly Statement[]): string {
  const { prior, helpers, goalPayoff, goalReward, audit } = edition;
  const printed = (kind: Statement['kind']): string[] => statements.filter((each) => each.kind === kind).map(commented);
  const [laws, payoffs, states, skills] = (['law', 'payoff', 'state', 'skill'] as const).map(printed);
  const advice = edition.states.flatMap(({ best }) => best ?? []);
  const actions = [...edition.skills.flatMap(({ steps }) => steps), ...advice].map(({ action }) =>
    indicatorOf(actionGoal(action)),
  );
  const goals = [...edition.concepts.flatMap(({ clauses }) => clauses), ...edition.states].flatMap(({ body }) => body);
  const unmet = unmetClauses(
    prior,
    helpers.wanted,
    [...goals, ...advice.flatMap(({ conditions }) => conditions)].flatMap(callsIn),
  );
  // A table has to hear of each change to the facts that it rests on.
  const tracking = edition.concepts.some(isTabled) ? '[incremental(true)]' : undefined;
  const hasBonus = edition.payoffs.some(({ each }) => each);
  const looksAhead = goalPayoff || edition.payoffs.some(({ action, body }) => !action && body.length > 0);
  return theoryText(prior, [
    audit
      ? auditLines(audit)
          .map((line) => `% ${line}`.trimEnd())
          .join('\n')
      : '',
    section('What the world reports. Assert the facts of a moment, then ask what an action adds and deletes.', [
      dynamic(prior.vocabulary.indicators, tracking),
      `% History: seen(Time, Fact) and did(Time, Action), where the action leads from Time to Time + 1.\n${dynamic(['seen/2', 'did/2'], tracking)}`,
      goalPayoff || goalReward || unmet
        ? `% The goal: ${helpers.wanted}(Fact) for each of its facts.\n${dynamic([`${helpers.wanted}/1`])}`
        : '',
      unmet,
    ]),
    backgroundSection(prior),
    section('Invented concepts.', printed('concept')),
    isChancy(edition)
      ? section(
          `Laws, as ${helpers.law}(Action, When, Added, Deleted). When is always, or chance(Draw, Way, Probability):\n` +
            '%%% the ways of one draw exclude each other, and draws are independent.',
          laws,
        )
      : section('Laws. The next moment has the facts less those deleted, plus those added.', [
          `:- ${laws.length > 0 ? 'discontiguous' : 'dynamic'} adds/2, deletes/2.`,
          ...laws,
        ]),
    hasBonus
      ? section(`Rewards. The first ${helpers.payoff} that applies counts, and each ${helpers.bonus} is added.`, [
          `${dynamic([`${helpers.payoff}/2`])}\n:- discontiguous ${helpers.payoff}/2.`,
          ...payoffs,
        ])
      : section('Rewards. The first that applies counts.', payoffs),
    section(`States, and the ${helpers.policy} that their learned values give.`, [
      states.length > 0 ? `:- discontiguous state/1, ${helpers.policy}/2.` : '',
      ...states,
    ]),
    section('Skills. do_action/1 is for reading: its actions are not Prolog goals that do anything.', [
      skills.length > 0 ? `:- discontiguous skill/2, do_action/1.\n${dynamic(actions)}` : '',
      ...skills,
    ]),
    section('How to run the above. Nothing below was learned.', [
      dynamic([...(states.length > 0 ? [] : ['state/1']), ...(skills.length > 0 ? [] : ['skill/2', 'do_action/1'])]),
      payoffs.length > 0 ? rewardClause(helpers, hasBonus) : 'reward(_, 0).',
      looksAhead
        ? afterClause(
            helpers,
            prior.background.program.tabled.length > 0,
            edition.concepts.some(({ counter }) => counter),
          )
        : '',
      askedIn([...edition.laws, ...edition.payoffs], NEXT).length > 0 ? leavesClause(helpers, isChancy(edition)) : '',
      statements.some(({ code }) => code.includes(`${helpers.remembered}(`)) ? rememberedClause(helpers) : '',
      isChancy(edition) ? chanceClauses(helpers, askedIn(edition.laws, NEXT).length > 0) : CERTAIN_OUTCOME,
    ]),
  ]);
}

function commented({ sentence, evidence, code }: Statement): string {
  return [...[sentence, evidence].flatMap((text) => (text ? wrapped(text, WIDTH, '% ') : [])), code].join('\n');
}
