// An input of any size for each command. No learner was tuned on these.
import { writeSubdue } from '../../src/graphs/formats/subdue.js';
import { indices } from '../../src/logic/collections.js';
import { Random } from '../../src/logic/random.js';
import { planted } from '../mine/graphs.js';

export const DOMAIN = `(define (domain laundry) (:requirements :typing :negative-preconditions) (:types shirt tub)
  (:predicates (dry ?s - shirt) (clean ?s - shirt) (in ?s - shirt ?t - tub) (loose ?s - shirt) (free ?t - tub))
  (:action soak :parameters (?s - shirt ?t - tub) :precondition (and (loose ?s) (free ?t))
    :effect (and (in ?s ?t) (not (loose ?s)) (not (free ?t)) (not (dry ?s))))
  (:action scrub :parameters (?s - shirt ?t - tub) :precondition (in ?s ?t) :effect (clean ?s))
  (:action wring :parameters (?s - shirt ?t - tub) :precondition (in ?s ?t)
    :effect (and (loose ?s) (free ?t) (not (in ?s ?t))))
  (:action hang :parameters (?s - shirt) :precondition (and (loose ?s) (not (dry ?s))) :effect (dry ?s)))`;

export function problem(count: number): string {
  const shirts = indices(count).map((i) => `s${i}`);
  const each = (...predicates: string[]): string =>
    shirts.flatMap((shirt) => predicates.map((name) => `(${name} ${shirt})`)).join(' ');
  return `(define (problem wash) (:domain laundry) (:objects ${shirts.join(' ')} - shirt t1 t2 - tub)
    (:init (free t1) (free t2) ${each('loose', 'dry')}) (:goal (and ${each('clean', 'dry')})))`;
}

/** A paper is wanted if it cites an open one of its own topic. Each has four facts, and every fifth is an example. */
export function task(facts: number): string {
  const random = new Random(1);
  const papers = indices(facts / 4).map(() => ({ topic: random.int(3), open: random.int(2) === 0 }));
  const lines = papers.map(({ topic, open }, i) => {
    const cited = [random.int(papers.length), random.int(papers.length)];
    const isWanted = cited.some((j) => papers[j].open && papers[j].topic === topic);
    const example = i % 5 === 0 ? ` ${isWanted ? 'pos' : 'neg'}(wanted(p${i})).` : '';
    const citations = cited.map((j) => `cites(p${i}, p${j}).`).join(' ');
    return `topic(p${i}, t${topic}). ${open ? 'open' : 'closed'}(p${i}). ${citations}${example}`;
  });
  return lines.join('\n');
}

export function graph(edges: number): string {
  return writeSubdue(planted({ seed: 1001, edges, size: 6 }).graph);
}

/** The braking distance of a car, with noise of up to 2%, and a column that does not matter. */
export function table(rows: number): string {
  const random = new Random(1);
  const between = (low: number, high: number): number => low + ((high - low) * random.int(1e6)) / 1e6;
  const lines = indices(rows).map(() => {
    const [speed, grip, delay, load] = [between(5, 40), between(0.3, 0.9), between(0.5, 2), between(0, 500)];
    const distance = (speed * delay + speed ** 2 / (19.6 * grip)) * between(0.98, 1.02);
    return [speed, grip, delay, load, distance].map((value) => value.toFixed(4)).join();
  });
  return ['speed,grip,delay,load,distance', ...lines].join('\n');
}
