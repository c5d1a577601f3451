import type { InsightAgent } from '../../agent/insight/agent.js';
import { VALUES } from '../../agent/insight/experiments/interest.js';
import { purposeOf } from '../../agent/insight/experiments/phrases.js';
import { RouteSearch } from '../../agent/insight/experiments/route-search.js';
import { terrainOf } from '../../agent/insight/experiments/terrain.js';
import type { Outlook } from '../../agent/insight/faculty.js';
import { printTerm } from '../../logic/syntax/printer.js';
import type { Experiment } from '../../views/log-findings.js';

const EFFORT = { searching: 1500, improving: 300 };
const MOST_PER_ACTION = 2;

/** A moment of the log, from which an experiment could start. */
export interface Moment {
  readonly episode: number;
  readonly step: number;
  readonly outlook: Outlook;
}

/** What the agent would try in these moments, if it could act: the most telling first. */
export function experimentsFrom(moments: readonly Moment[], agent: InsightAgent): Experiment[] {
  const { notebook, translator, simulator, theory } = agent;
  const found = moments.flatMap(({ episode, step, outlook: then }) => {
    const outlook = { ...then, simulator, theory, signature: agent.outlook.signature };
    const terrain = terrainOf(
      notebook,
      () => outlook,
      () => false,
    );
    const route = new RouteSearch(terrain).route(outlook.state, VALUES.variation, EFFORT);
    if (!route) return [];
    const { action, interest, states } = route;
    const purpose = purposeOf(route, states.at(-1)!, notebook.ledger(action.predicate), translator.symbols);
    const actions = route.actions.map((each) => printTerm(translator.literalOf(each)));
    return [{ action: action.predicate, interest, experiment: { episode, step, actions, purpose } }];
  });
  found.sort(
    (a, b) => b.interest.value - a.interest.value || a.experiment.actions.length - b.experiment.actions.length,
  );
  const kept: typeof found = [];
  for (const each of found) {
    const { occasion, novelty } = each.interest;
    const alike = kept.filter(({ action }) => action === each.action);
    const isAsked = alike.some(
      ({ interest }) => interest.occasion === occasion && (occasion?.missing ?? interest.novelty === novelty),
    );
    if (alike.length < MOST_PER_ACTION && !isAsked) kept.push(each);
  }
  return kept.map(({ experiment }) => experiment);
}
