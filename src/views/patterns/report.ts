import { recordsOf } from '../../graphs/formats/subdue.js';
import type { Dataset } from '../../graphs/graph.js';
import type { FoundPattern, Hierarchy, Level } from '../../graphs/hierarchy.js';
import type { InputInstance } from '../../graphs/stage.js';

/** Instances that are listed when not all are asked for. */
const FEW = 3;

/** A name for each pattern of a level, fit for a predicate or a file: `sub_1`, then `sub_1_2` for the second best. */
export function namedPatterns({ levels }: Hierarchy): { name: string; pattern: FoundPattern }[] {
  return levels.flatMap(({ label, patterns }) =>
    patterns.map((pattern, rank) => ({ name: label.toLowerCase() + (rank > 0 ? `_${rank + 1}` : ''), pattern })),
  );
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString('en')} ${number === 1 ? one : many}`;
}

export function summaryOf({ value, instances, negativeInstances }: FoundPattern): string {
  const negatives = negativeInstances.length > 0 ? `, ${count(negativeInstances.length, 'negative one')}` : '';
  return `value ${value.toFixed(5)}, ${count(instances.length, 'instance')}${negatives}`;
}

/** The patterns in the notation of `.g` files, with their instances under the user's ids. */
export function report(dataset: Dataset, { levels }: Hierarchy, allInstances: boolean): string {
  const positive = dataset.examples?.positive ?? [true];
  const negatives = positive.filter((sign) => !sign).length;
  const examples =
    negatives > 0
      ? `${count(positive.length - negatives, 'positive example')} and ${count(negatives, 'negative one')}`
      : count(positive.length, 'graph');

  const instanceLine = ({ ids, example, cost }: InputInstance): string => {
    const where = positive.length > 1 ? `${positive[example] ? 'graph' : 'negative graph'} ${example + 1}: ` : '';
    return `${where}${ids.map(idText).join(' ')}${cost > 0 ? `  (${count(cost, 'difference')})` : ''}`;
  };
  const listing = (title: string, instances: readonly InputInstance[]): string[] => {
    if (instances.length === 0) return [];
    const shown = allInstances || instances.length <= FEW + 1 ? instances : instances.slice(0, FEW);
    const rest =
      shown.length < instances.length ? [`and ${count(instances.length - shown.length, 'more', 'more')}`] : [];
    return [`  ${title}`, ...[...shown.map(instanceLine), ...rest].map((line) => `    ${line}`)];
  };
  const patternLines = (pattern: FoundPattern, rank: number): string[] => [
    '',
    `Pattern ${rank + 1}: ${summaryOf(pattern)}`,
    ...recordsOf(pattern).map((record) => `    ${record}`),
    ...listing('Instances, as the ids of the vertices above:', [...pattern.instances, ...pattern.negativeInstances]),
    ...listing(`Set aside, since compressing them too would lower the value:`, pattern.setAside),
  ];
  const levelLines = ({ label, predefined, patterns }: Level): string[] => [
    ...(levels.length > 1 || predefined ? ['', `== ${label}${predefined ? ', predefined' : ''} ==`] : []),
    ...patterns.flatMap(patternLines),
  ];
  const size = `${count(dataset.vertices.length, 'vertex', 'vertices')}, ${count(dataset.edges.length, 'edge')}`;
  return `${[`${examples}: ${size}`, ...levels.flatMap(levelLines)].join('\n')}\n`;
}

function idText(id: InputInstance['ids'][number]): string {
  if (id === null) return '-';
  if (typeof id === 'object') return `(${id.map(idText).join(' ')})`;
  return /^[^\s\p{Cc}]+$/u.test(String(id)) ? String(id) : JSON.stringify(id);
}
