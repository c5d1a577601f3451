// All that is known of one concept.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { printTerm } from '../../../logic/syntax/printer.js';
import type { Term } from '../../../logic/term.js';
import { whole } from '../../words.js';
import { Diagram } from '../diagram.js';
import { messageOf } from '../hooks.js';
import { deniesPattern, subgraphOf } from './drawings.js';
import type { ConceptStatement } from './glossary.js';
import { Code, Sentence, Statements, type Linking } from './statements.js';

const MOST_INSTANCES = 24;

export type Rename = (key: string, name: string) => Promise<void>;

interface Props extends Linking {
  readonly statement: ConceptStatement;
  readonly instances?: readonly Term[][];
  readonly rename?: Rename;
}

export function ConceptView({ statement, instances, rename, glossary, onPick }: Props): VNode {
  const linking = { glossary, onPick };
  const name = glossary.nameOf(statement);
  const [subgraphs, builtOn] = useMemo(
    () => [glossary.clausesOf(statement).map((clause) => subgraphOf(clause, glossary)), glossary.builtOn(statement)],
    [statement, glossary],
  );
  return (
    <article class="concept-view">
      <Name key={name} name={name} onRename={rename && ((next) => rename(statement.concept.key, next))} />
      <Sentence text={statement.sentence} {...linking} />
      <Code text={statement.code} {...linking} />
      <h3>Subgraph</h3>
      <div class="subgraphs">
        {subgraphs.map(
          (drawing, i) =>
            drawing.nodes.length > 0 && <Diagram key={i} label={`The subgraph of ${name}`} drawing={drawing} />,
        )}
      </div>
      {glossary.clausesOf(statement).some(deniesPattern) && (
        <small>Red edges and words in brackets make a pattern that must not be there.</small>
      )}
      <h3>In the scene {instances && <small>{whole(instances.length)}</small>}</h3>
      {instances?.length ? (
        <span class="chips">
          {instances.slice(0, MOST_INSTANCES).map((args, i) => (
            <code key={i} class="chip marked">
              {args.map(printTerm).join(', ') || 'holds'}
            </code>
          ))}
        </span>
      ) : (
        <p class="muted">
          {instances ? 'Nothing is an instance at this step.' : 'Its instances cannot be worked out in a page.'}
        </p>
      )}
      {statement.evidence && (
        <>
          <h3>Evidence</h3>
          <p>{glossary.evidenceOf(statement)}</p>
        </>
      )}
      <h3>Built on it</h3>
      {builtOn.length > 0 ? (
        <Statements statements={builtOn} form="Sentences" {...linking} />
      ) : (
        <p class="muted">Nothing uses it yet.</p>
      )}
    </article>
  );
}

function Name({ name, onRename }: { name: string; onRename?: (name: string) => Promise<void> }): VNode {
  const [draft, setDraft] = useState(name);
  const [refusal, setRefusal] = useState<string>();
  if (!onRename) return <p class="name">{name}</p>;
  const submit = (event: Event): void => {
    event.preventDefault();
    onRename(draft.trim()).catch((error: unknown) => setRefusal(messageOf(error)));
  };
  return (
    <form onSubmit={submit}>
      <div class="inline">
        <input
          class="name"
          aria-label="Name of the concept"
          spellcheck={false}
          autocapitalize="off"
          value={draft}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        />
        <button disabled={draft.trim() === name}>Rename</button>
      </div>
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </form>
  );
}
