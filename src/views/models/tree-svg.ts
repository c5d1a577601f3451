// A model as a tree that grows to the right, so that each leaf has a line of its own however long its formula.
import { conclusionTree, type Conclusion, type Model } from '../../numeric/model.js';
import { branchesOf, type Tree } from '../../numeric/trees/tree.js';
import { shortened } from '../words.js';
import { conclusionLines, conditionText, rowsText } from './phrases.js';
import { CHARACTER_WIDTH, element, GREY, LINE_HEIGHT, picture, text } from './svg.js';
import { modelLines } from './text.js';

/** Deeper forks are summed up, so that no picture has more than 128 leaves. */
const MOST_DEPTH = 7;
const MOST_CHARACTERS = 110;
const MARGIN = 14;
const PADDING = 7;

/** An equation, or a list of rules, is drawn as one box. */
export function drawModel(model: Model): string {
  const parts: string[] = [];
  let [right, bottom] = [0, MARGIN];

  /** Each returns the height at which a line should meet what it drew. */
  function box(all: readonly string[], x: number, fill: string): number {
    const lines = all.map((line) => shortened(line, MOST_CHARACTERS));
    const [width, height] = [widthOf(lines) + 2 * PADDING, lines.length * LINE_HEIGHT + PADDING];
    parts.push(element('rect', { x, y: bottom, width, height, rx: 5, fill, stroke: GREY }));
    parts.push(...lines.map((line, i) => text(line, x + PADDING, bottom + (i + 1) * LINE_HEIGHT)));
    [right, bottom] = [Math.max(right, x + width), bottom + height + MARGIN];
    return bottom - MARGIN - height / 2;
  }
  function branch(tree: Tree<Conclusion>, x: number, depth: number): number {
    if ('leaf' in tree) {
      const [first, ...rest] = conclusionLines(tree.leaf, model);
      return box([`${first}  ${rowsText(tree.rows, tree.leaf, model)}`, ...rest], x, '#dbeafe');
    }
    if (depth === MOST_DEPTH) return box([`${branchesOf(tree).length} more leaves`], x, '#e5e7eb');
    const labels = [true, false].map((passed) =>
      shortened(conditionText({ test: tree.test, passed }, model.inputs), 50),
    );
    const next = x + widthOf(labels) + 2 * PADDING;
    const heights = [tree.yes, tree.no].map((side) => branch(side, next, depth + 1));
    const [top, low] = heights.map((y) => y.toFixed(1));
    parts.push(element('path', { d: `M${next},${top}H${x}V${low}H${next}`, fill: 'none', stroke: GREY }));
    parts.push(...labels.map((label, i) => text(label, x + PADDING, heights[i] - 5)));
    return (heights[0] + heights[1]) / 2;
  }

  if ('tree' in model.body) branch(conclusionTree(model.body), MARGIN, 0);
  else box(modelLines(model), MARGIN, '#dbeafe');
  return picture(right + MARGIN, bottom, parts);
}

function widthOf(lines: readonly string[]): number {
  return Math.ceil(Math.max(...lines.map((line) => line.length)) * CHARACTER_WIDTH);
}
