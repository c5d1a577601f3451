import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { whole } from '../../words.js';
import { Icon } from '../icons.js';
import { Card, Notice, Switch } from '../parts.js';
import type { Glossary } from './glossary.js';
import { Hierarchy } from './hierarchy.js';
import { Statements, type Form } from './statements.js';

interface Props {
  readonly glossary: Glossary;
  /** The step of this version, unless it is the latest. */
  readonly since?: number;
  readonly error?: string;
  /** The key of the concept that the user opened, which this version may lack. */
  readonly wanted?: string;
  /** The concept that is open. */
  readonly picked?: ComponentChildren;
  readonly onPick: (key: string | undefined) => void;
}

export function TheoryCard({ glossary, since, error, wanted, picked, onPick }: Props): VNode {
  const [form, setForm] = useState<Form | 'Hierarchy'>('Sentences');
  const { statements } = glossary;
  // The timeline moves far more often than the theory changes.
  const everything = useMemo(() => {
    if (statements.length === 0) {
      return (
        <Notice kind="empty" title="No theory yet">
          <p>Laws and concepts appear here as the agent finds them.</p>
        </Notice>
      );
    }
    if (form !== 'Hierarchy')
      return <Statements statements={statements} form={form} glossary={glossary} onPick={onPick} />;
    return <Hierarchy glossary={glossary} onPick={onPick} />;
  }, [glossary, form]);

  // The button that opened a concept is gone, and the focus must not be lost with it.
  const body = useRef<HTMLDivElement>(null);
  const shown = useRef(wanted);
  useLayoutEffect(() => {
    if (shown.current !== wanted) body.current?.focus();
    shown.current = wanted;
  }, [wanted]);

  const aside = picked ? (
    <button class="quiet small" onClick={() => onPick(undefined)}>
      <Icon name="back" /> The whole theory
    </button>
  ) : (
    <Switch
      label="Form of the theory"
      options={['Sentences', 'Clauses', 'Hierarchy']}
      value={form}
      onChange={setForm}
    />
  );
  return (
    <Card area="theory" title="Theory" grows aside={aside}>
      {since !== undefined && <p class="as-of">As it was at step {whole(since)}, before any audit</p>}
      <div
        key={wanted}
        class="scrolls"
        tabIndex={0}
        ref={body}
        onKeyDown={({ key }) => key === 'Escape' && onPick(undefined)}
      >
        {error ? <Notice kind="error" title={error} /> : picked || everything}
      </div>
    </Card>
  );
}
