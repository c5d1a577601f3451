import { smilesOf } from '../../graphs/formats/smiles.js';
import { recordsOf } from '../../graphs/formats/subdue.js';
import type { Dataset } from '../../graphs/graph.js';
import type { FoundPattern, Hierarchy, Level } from '../../graphs/hierarchy.js';
import type { InputInstance } from '../../graphs/stage.js';
import { counted, whole } from '../words.js';

/** Instances that are listed when not all are asked for. */
const FEW = 3;

/** A name for each pattern of a level, fit for a predicate or a file: `sub_1`, then `sub_1_2` for the second best. */
export function namedPatterns({ levels }: Hierarchy): { name: string; pattern: FoundPattern }[] {
  return levels.flatMap(({ label, patterns }) =>
    patterns.map((pattern, rank) => ({ name: label.toLowerCase() + (rank > 0 ? `_${rank + 1}` : ''), pattern })),
  );
}

export function summaryOf({ value, instances, negativeInstances }: FoundPattern): string {
  const negatives = negativeInstances.length > 0 ? `, ${counted(negativeInstances.length, 'negative one')}` : '';
  return `value ${value.toFixed(5)}, ${counted(instances.length, 'instance')}${negatives}`;
}

/** The patterns in the notation of `.g` files, with their instances under the user's ids. */
export function report(dataset: Dataset, { levels }: Hierarchy, { allInstances = false, smiles = false } = {}): string {
  const positive = dataset.examples?.positive ?? [true];
  const negatives = positive.filter((sign) => !sign).length;
  const examples =
    negatives > 0
      ? `${counted(positive.length - negatives, 'positive example')} and ${counted(negatives, 'negative one')}`
      : counted(positive.length, 'graph');

  const instanceLine = ({ ids, example, cost }: InputInstance): string => {
    const where = positive.length > 1 ? `${positive[example] ? 'graph' : 'negative graph'} ${example + 1}: ` : '';
    return `${where}${ids.map(idText).join(' ')}${cost > 0 ? `  (${counted(cost, 'difference')})` : ''}`;
  };
  const listing = (title: string, instances: readonly InputInstance[]): string[] => {
    if (instances.length === 0) return [];
    const shown = allInstances || instances.length <= FEW + 1 ? instances : instances.slice(0, FEW);
    const rest = shown.length < instances.length ? [`and ${counted(instances.length - shown.length, 'other')}`] : [];
    return [`  ${title}`, ...[...shown.map(instanceLine), ...rest].map((line) => `    ${line}`)];
  };
  const patternLines = (pattern: FoundPattern, rank: number): string[] => [
    '',
    `Pattern ${rank + 1}: ${summaryOf(pattern)}`,
    ...(smiles ? [`  SMILES: ${smilesOf(pattern)}`] : []),
    ...recordsOf(pattern).map((record) => `    ${record}`),
    ...listing(`Instances, each as the ids of its vertices 1 to ${pattern.vertices.length}:`, [
      ...pattern.instances,
      ...pattern.negativeInstances,
    ]),
    ...listing(`Set aside, since compressing them too would lower the value:`, pattern.setAside),
  ];
  const levelLines = ({ label, predefined, gains, patterns }: Level): string[] => [
    ...(levels.length > 1 || predefined ? ['', `== ${label}${predefined ? ', predefined' : ''} ==`] : []),
    ...(gains || predefined ? [] : ['', 'No pattern does better than none. These come closest.']),
    ...patterns.flatMap(patternLines),
  ];
  const size = `${counted(dataset.edges.length, 'edge')} among ${whole(dataset.vertices.length)} vertices`;
  return `${[`${examples}: ${size}`, ...levels.flatMap(levelLines)].join('\n')}\n`;
}

function idText(id: InputInstance['ids'][number]): string {
  if (id === null) return '-';
  if (typeof id === 'object') return `(${id.map(idText).join(' ')})`;
  return /^[^\s\p{Cc}]+$/u.test(String(id)) ? String(id) : JSON.stringify(id);
}
