// `learn`, `mine` and `fit`, on files that are dropped on the page.
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { MODEL_KINDS } from '../../numeric/kinds.js';
import { messageOf, type Loaded } from '../../views/page/hooks.js';
import { Icon } from '../../views/page/icons.js';
import { Card, Notice, Switch } from '../../views/page/parts.js';
import { TOOLS, type ToolJob, type ToolResult } from '../api.js';
import { ask } from './client.js';
import { Result } from './tool-result.js';

const HINTS: Record<ToolJob['tool'], string> = {
  learn: "Rules from examples: Popper's bk.pl, exs.pl and bias.pl, Aleph's three files, or a task in one file.",
  mine: 'Substructures of a graph: GraphML, GML, GEXF, DOT, Subdue, JSON, CSV, Prolog, molecules, or the files of a TU dataset.',
  fit: 'A model of one column of a table, from a CSV file or a workbook.',
};

export function Tools(): VNode {
  const [job, setJob] = useState<ToolJob>({ tool: 'learn', files: [] });
  const [outcome, setOutcome] = useState<Loaded<ToolResult>>({});
  const change = (changes: Partial<ToolJob>): void => setJob((old) => ({ ...old, ...changes }));

  // Any change runs the tool again, and cancels the run before it.
  useLayoutEffect(() => {
    const stopper = new AbortController();
    const settle = (next: Loaded<ToolResult>): void => (stopper.signal.aborted ? undefined : setOutcome(next));
    settle({});
    if (job.files.length > 0) {
      ask<ToolResult>('tools', job, stopper.signal).then(
        (value) => settle({ value }),
        (error: unknown) => settle({ error: messageOf(error) }),
      );
    }
    return () => stopper.abort();
  }, [job]);

  const take = (list?: FileList | null): void =>
    void Promise.all([...(list ?? [])].map(async (file) => ({ name: file.name, base64: await base64Of(file) }))).then(
      (files) => files.length > 0 && setJob({ tool: toolFor(files) ?? job.tool, files }),
      () => setOutcome({ error: 'That could not be read. Drop the files themselves, not their folder.' }),
    );
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  };
  return (
    <div class="sheet tools" onDragOver={(event) => event.preventDefault()} onDrop={onDrop}>
      <header>
        <h1>The agent's learners, on your own data</h1>
        <p>Drop a task, a graph or a table. It stays on this machine.</p>
      </header>
      <Card
        area="input"
        title="Input"
        aside={<Switch label="Tool" options={TOOLS} value={job.tool} onChange={(tool) => change({ tool })} />}
      >
        <label class="drop">
          <input class="hidden" type="file" multiple onChange={({ currentTarget }) => take(currentTarget.files)} />
          <span class="notice">
            <Icon name="upload" />
            <strong>Drop files here, or choose them</strong>
            <p>{HINTS[job.tool]}</p>
            <span class="chips">
              {job.files.map(({ name }) => (
                <code key={name} class="chip">
                  {name}
                </code>
              ))}
            </span>
          </span>
        </label>
        {job.tool === 'learn' && (
          <footer>
            <label class="inline">
              <input
                type="checkbox"
                checked={job.noisy === true}
                onChange={({ currentTarget }) => change({ noisy: currentTarget.checked })}
              />
              Some labels may be wrong{' '}
            </label>{' '}
          </footer>
        )}
        {job.tool === 'fit' && (
          <FitOptions key={job.files} job={job} columns={outcome.value?.columns ?? []} change={change} />
        )}
      </Card>
      <Card area="result" title="Result">
        {outcome.value ? (
          <Result {...outcome.value} />
        ) : outcome.error ? (
          <Notice kind="error" title={`${job.tool} cannot use this`}>
            <p>{outcome.error}</p>
          </Notice>
        ) : job.files.length > 0 ? (
          <Notice kind="loading" title="Searching" />
        ) : (
          <Notice kind="empty" title="Nothing to work on yet" />
        )}
      </Card>
    </div>
  );
}

function FitOptions({
  job,
  columns,
  change,
}: {
  job: ToolJob;
  columns: readonly string[];
  change: (changes: Partial<ToolJob>) => void;
}): VNode {
  const [target, setTarget] = useState(job.target ?? '');
  return (
    <footer>
      <label class="inline">
        Target
        <input
          list="columns"
          placeholder="the last column"
          value={target}
          onInput={({ currentTarget }) => setTarget(currentTarget.value)}
          onChange={({ currentTarget }) => change({ target: currentTarget.value })}
        />
      </label>
      <datalist id="columns">
        {columns.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <label class="inline">
        Model
        <select value={job.model ?? ''} onChange={({ currentTarget }) => change({ model: currentTarget.value })}>
          <option value="">the best</option>
          {MODEL_KINDS.map((kind) => (
            <option key={kind}>{kind}</option>
          ))}
        </select>
      </label>
    </footer>
  );
}

/** The bytes are sent as they are, so that they are decoded as a command would decode them. */
async function base64Of(file: File): Promise<string> {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}

/** A guess, which the user can change. */
function toolFor(files: ToolJob['files']): ToolJob['tool'] | undefined {
  const has = (pattern: RegExp): boolean => files.some(({ name }) => pattern.test(name));
  if (has(/^exs\.pl$|\.b$/i) || files.some(({ base64 }) => /^\s*pos\(/m.test(atob(base64)))) return 'learn';
  if (has(/\.(g|json|gspan|graphml|gml|gexf|dot|gv|sdf|smi)$|_A\.txt$/i)) return 'mine';
  if (has(/\.xlsx$/i)) return 'fit';
  if (has(/\.[ct]sv$/i)) return /^.*\b(source|from)\b.*\b(target|to)\b/i.test(atob(files[0].base64)) ? 'mine' : 'fit';
  return undefined;
}
