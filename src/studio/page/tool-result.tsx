import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Graph } from '../../graphs/graph.js';
import { Diagram, type Drawing } from '../../views/page/diagram.js';
import { svgSource } from '../../views/page/format.js';
import { Code } from '../../views/page/theory/statements.js';
import type { ToolJob, ToolResult } from '../api.js';

export function Result(props: ToolResult & Pick<ToolJob, 'tool'>): VNode {
  const { tool, summary, prolog, text, patterns = [], pictures = [] } = props;
  return (
    <div class="scrolls">
      <p role="status">{summary}</p>
      {prolog && (
        <Keepable name="program.pl" content={prolog}>
          <Code text={prolog} />
        </Keepable>
      )}
      {patterns.map((pattern, i) => (
        <Keepable key={i} name={`pattern-${i + 1}.json`} content={JSON.stringify(pattern.graph)}>
          <Pattern {...pattern} />
        </Keepable>
      ))}
      {text && (
        <Keepable name={`${tool}.txt`} content={text}>
          <pre tabIndex={0}>{text}</pre>
        </Keepable>
      )}
      {pictures.map(({ name, svg }) => (
        <Keepable key={name} name={`${name}.svg`} content={svg}>
          <img alt={`The ${name}`} src={svgSource(svg)} />
        </Keepable>
      ))}
    </div>
  );
}

/** A part of a result, which can be copied, or saved as a file of this name. */
function Keepable({ name, content, children }: { name: string; content: string; children: ComponentChildren }): VNode {
  const [copied, setCopied] = useState<{ content: string; word: string }>();
  const copy = (): void =>
    void navigator.clipboard.writeText(content).then(
      () => setCopied({ content, word: 'Copied' }),
      () => setCopied({ content, word: 'Not allowed to copy' }),
    );
  const save = (): void => {
    const href = `data:application/octet-stream,${encodeURIComponent(content)}`;
    Object.assign(document.createElement('a'), { href, download: name }).click();
  };
  return (
    <section class="keepable" aria-label={name}>
      <header>
        <code>{name}</code>
        <button class="small" onClick={copy}>
          {copied?.content === content ? copied.word : 'Copy'}
        </button>
        <button class="small" onClick={save}>
          Save
        </button>
      </header>
      {children}
    </section>
  );
}

function Pattern({ caption, graph }: { caption: string; graph: Graph }): VNode {
  const drawing = useMemo(
    (): Drawing => ({
      nodes: graph.vertices.map((label, i) => ({ id: String(i), label })),
      edges: graph.edges.map(({ from, to, label, directed }) => ({
        from: String(from),
        to: String(to),
        label,
        tone: directed ? undefined : 'undirected',
      })),
    }),
    [graph],
  );
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <Diagram label={caption} drawing={drawing} direction="LR" />
    </figure>
  );
}
