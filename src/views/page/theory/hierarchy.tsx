// Which concepts are built on which: a diagram while that can be read, else an outline.
import type { VNode } from 'preact';
import { Diagram } from '../diagram.js';
import { Notice } from '../parts.js';
import { hierarchyOf } from './drawings.js';
import type { ConceptStatement } from './glossary.js';
import type { Linking } from './statements.js';

const MOST_DRAWN = 16;

export function Hierarchy({ glossary, onPick }: Linking): VNode {
  const { concepts } = glossary;
  if (concepts.length === 0) return <Notice kind="empty" title="No concept yet" />;
  if (concepts.length <= MOST_DRAWN) {
    return <Diagram label="The hierarchy of concepts" drawing={hierarchyOf(glossary)} onPick={onPick} />;
  }
  // A concept stands after those that it uses, so the last of them is the highest. It goes under that one.
  const bases = new Map(
    concepts.map((each, i) => [each, glossary.usedBy(each).filter((base) => concepts.indexOf(base) < i)]),
  );
  const items = (parent?: ConceptStatement): VNode[] =>
    concepts
      .filter((each) => bases.get(each)!.at(-1) === parent)
      .map((each) => {
        const others = bases.get(each)!.slice(0, -1);
        return (
          <li key={each.concept.key}>
            <button class="word" onClick={() => onPick(each.concept.key)}>
              {glossary.nameOf(each)}
            </button>
            {others.length > 0 && <small>with {others.map((base) => glossary.nameOf(base)).join(', ')}</small>}
            <ul>{items(each)}</ul>
          </li>
        );
      });
  return <ul class="outline">{items()}</ul>;
}
