// The theory as sentences and as clauses. Each concept's name is a button.
import type { ComponentChildren, VNode } from 'preact';
import { TITLES, type Statement } from '../../statement.js';
import { whole } from '../../words.js';
import { WORD, type Glossary } from './glossary.js';

export type Form = 'Sentences' | 'Clauses';

export interface Linking {
  readonly glossary: Glossary;
  readonly onPick: (key: string) => void;
}

export function Statements(props: Linking & { statements: readonly Statement[]; form: Form }): VNode {
  const { statements, form, ...linking } = props;
  const groups = Object.entries(TITLES)
    .map(([kind, heading]) => ({ heading, members: statements.filter((each) => each.kind === kind) }))
    .filter(({ members }) => members.length > 0);
  return (
    <>
      {groups.map(({ heading, members }) => (
        <section key={heading} class="group">
          <h3>
            {heading} <small>{whole(members.length)}</small>
          </h3>
          <ul>
            {members.map((statement, i) => (
              <li key={i} class={`statement ${statement.kind}`}>
                {form === 'Clauses' ? (
                  <Code text={statement.code} {...linking} />
                ) : (
                  <Sentence text={statement.sentence} {...linking} />
                )}
                {statement.evidence && <small>{linking.glossary.evidenceOf(statement)}</small>}
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

export function Sentence({ text, ...linking }: Linking & { text: string }): VNode {
  return <p>{marked(text, /[\p{L}\p{N}_]+/gu, (word) => link(word, linking) ?? word)}</p>;
}

export function Code({ text, ...linking }: Partial<Linking> & { text: string }): VNode {
  const styled = (word: string): ComponentChildren =>
    link(word, linking) ?? (/^[\p{Lu}_]/u.test(word) ? <var>{word}</var> : word);
  return <pre class="code">{marked(text, WORD, styled)}</pre>;
}

function link(word: string, { glossary, onPick }: Partial<Linking>): VNode | undefined {
  const statement = glossary?.named(word);
  return (
    statement && (
      <button class="word" onClick={() => onPick?.(statement.concept.key)}>
        {glossary?.nameOf(statement)}
      </button>
    )
  );
}

function marked(text: string, words: RegExp, mark: (word: string) => ComponentChildren): ComponentChildren[] {
  return text.split(new RegExp(`(${words.source})`, 'u')).map((part, i) => (i % 2 === 1 ? mark(part) : part));
}
