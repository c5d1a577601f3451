import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { grouped } from '../../../logic/collections.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import type { Literal } from '../../../logic/term.js';
import { labelsOf } from '../../labels.js';
import { literalOf } from '../../tuples.js';
import { shortened } from '../../words.js';
import { tidy } from '../format.js';
import type { Sight } from '../timeline/frames.js';
import { expectationIn } from './expectation.js';
import { cornerOf, sizeOf, type Grid, type Mark, type Point } from './grid.js';

/** In the units of the drawing. */
const [CELL, NAME, ROW] = [64, 13, 20];
const LONGEST = 9;
/** Successive multiples of it are far apart on the circle of hues. */
const GOLDEN_ANGLE = 137.5;

interface Props {
  readonly grid: Grid;
  readonly sight: Sight;
  readonly earlier?: Sight;
  /** The world's, in order. Each has a colour. */
  readonly predicates: readonly string[];
  readonly marked: ReadonlySet<string>;
}

export function GridView({ grid, sight, earlier, predicates, marked }: Props): VNode {
  const arrow = useId();
  const marksIn = (facts: readonly Literal[]): Mark[] => facts.flatMap((fact) => grid.markOf(fact) ?? []);
  const facts = sight.reply.facts.map(literalOf).filter((fact) => !grid.isFrame(fact));
  const [marks, old] = [marksIn(facts), marksIn(earlier?.reply.facts.map(literalOf) ?? [])];
  const ghosts = earlier ? marksIn(expectationIn(sight.note.forecast).added) : [];
  const goals = marksIn(sight.reply.goal?.map(literalOf) ?? []);
  const points = [...grid.cells, ...ghosts, ...goals].map(({ at }) => at);
  const [[left, top], [columns, rows]] = [cornerOf(points), sizeOf(points)];
  const centreOf = ([x, y]: Point): string => `${(x - left + 0.5) * CELL} ${(y - top + 0.5) * CELL}`;
  const hueOf = (predicate: string): { '--hue': number } => ({
    '--hue': 280 + GOLDEN_ANGLE * predicates.indexOf(predicate),
  });
  const inside = grouped(
    marks.filter(({ side }) => !side),
    ({ at }) => String(at),
  );
  const labels = labelsOf(grid.cells.map(({ name }) => name));
  const frames = (kind: string, some: readonly Mark[], size: number): VNode[] =>
    some.map(({ at, words }, i) => (
      <rect
        key={i}
        class={kind}
        transform={`translate(${centreOf(at)})`}
        x={-size / 2}
        y={-size / 2}
        width={size}
        height={size}
        rx={6}
      >
        <title>{words}</title>
      </rect>
    ));
  return (
    <>
      <div class="grid">
        <svg
          viewBox={`-2 -2 ${columns * CELL + 4} ${rows * CELL + 4}`}
          style={{ maxWidth: `${1.5 * columns * CELL}px` }}
          role="img"
          aria-label="The grid"
        >
          <marker id={arrow} viewBox="0 0 8 8" refX="6" refY="4" markerWidth="4" markerHeight="4" orient="auto">
            <path d="M0 0.5L8 4L0 7.5z" />
          </marker>
          {grid.cells.map(({ name, at }) => (
            <g key={name} class={`cell ${marked.has(name) ? 'marked' : ''}`} transform={`translate(${centreOf(at)})`}>
              <rect x={-CELL / 2} y={-CELL / 2} width={CELL} height={CELL} />
              <text class="name" y={NAME / 2 + 3 - CELL / 2}>
                {shortened(labels.get(name)!, LONGEST)}
              </text>
              {inside.get(String(at))?.map(({ predicate, words }, i, { length }) => {
                const height = (CELL - NAME - 8) / length;
                const middle = NAME + 4 + (i + 0.5) * height - CELL / 2;
                return (
                  <g key={words} class="mark" style={hueOf(predicate)}>
                    <title>{words}</title>
                    <rect
                      x={4 - CELL / 2}
                      y={middle - height / 2 + 1}
                      width={CELL - 8}
                      height={height - 2}
                      rx={ROW / 4}
                    />
                    <text y={middle}>{shortened(words, LONGEST)}</text>
                  </g>
                );
              })}
            </g>
          ))}
          {marks.map(
            ({ at, side, words }, i) =>
              side && (
                <path
                  key={i}
                  class="side"
                  d={`M${centreOf([at[0] + (side[0] - side[1]) / 2, at[1] + (side[1] - side[0]) / 2])}l${side[1] * CELL} ${side[0] * CELL}`}
                >
                  <title>{words}</title>
                </path>
              ),
          )}
          {frames('goal', goals, CELL - 2)}
          {frames('ghost', ghosts, CELL - 6)}
          {movesBetween(old, marks).map(([from, to], i) => (
            <path
              key={i}
              class="trail"
              d={`M${centreOf(between(from, to, 0.25))}L${centreOf(between(to, from, 0.4))}`}
              marker-end={`url(#${arrow})`}
            />
          ))}
        </svg>
      </div>
      <div class="legend">
        {[...new Set([...inside.values()].flat().map(({ predicate }) => predicate))].map((predicate) => (
          <small key={predicate} class="key of-marks" style={hueOf(predicate)}>
            {predicate}
          </small>
        ))}
        {ghosts.length > 0 && <small class="key of-ghosts">predicted</small>}
        {goals.length > 0 && <small class="key of-goals">wanted</small>}
        {facts.map((fact, i) => !grid.markOf(fact) && <code key={i}>{tidy(printTerm(fact))}</code>)}
      </div>
    </>
  );
}

/** What left one cell and came to one other. */
function movesBetween(before: readonly Mark[], after: readonly Mark[]): [Point, Point][] {
  const keyOf = ({ at, words }: Mark): string => `${String(at)} ${words}`;
  const only = (some: readonly Mark[], others: readonly Mark[]): Map<string, Mark[]> => {
    const keys = new Set(others.map(keyOf));
    return grouped(
      some.filter((mark) => !keys.has(keyOf(mark))),
      ({ words }) => words,
    );
  };
  const come = only(after, before);
  return [...only(before, after)].flatMap(([words, gone]): [Point, Point][] =>
    gone.length === 1 && come.get(words)?.length === 1 ? [[gone[0].at, come.get(words)![0].at]] : [],
  );
}

/** So many cells along the way. */
function between([x, y]: Point, [toX, toY]: Point, cells: number): Point {
  const share = cells / Math.hypot(toX - x, toY - y);
  return [x + share * (toX - x), y + share * (toY - y)];
}
