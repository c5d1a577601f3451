import { smilesOf } from '../../graphs/formats/smiles.js';
import type { FoundPattern, Hierarchy } from '../../graphs/hierarchy.js';
import type { InputInstance } from '../../graphs/stage.js';

/** What `wundt mine --json` prints. */
export function jsonOf({ patterns, levels }: Hierarchy, stopped: boolean, smiles = false): string {
  const patternOf = (pattern: FoundPattern): object => ({
    ...fieldsOf(pattern),
    ...(smiles && { smiles: smilesOf(pattern) }),
  });
  const hasLevels = levels.length > 1 || levels.some(({ predefined }) => predefined);
  return `${JSON.stringify({
    patterns: patterns.map(patternOf),
    ...(hasLevels && { levels: levels.map((level) => ({ ...level, patterns: level.patterns.map(patternOf) })) }),
    stopped,
  })}\n`;
}

function fieldsOf({ value, vertices, edges, instances, negativeInstances, setAside }: FoundPattern): object {
  return {
    value,
    vertices,
    edges,
    ...columnsOf(instances),
    ...(negativeInstances.length > 0 && { negative: columnsOf(negativeInstances) }),
    ...(setAside.length > 0 && { setAside: columnsOf(setAside) }),
  };
}

function columnsOf(instances: readonly InputInstance[]): object {
  return {
    instances: instances.map(({ vertices }) => vertices),
    ids: instances.map(({ ids }) => ids),
    examples: instances.map(({ example }) => example),
    costs: instances.map(({ cost }) => cost),
  };
}
