// `learn`, `mine` and `fit`, on files that are dropped on the page.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MODEL_KINDS } from '../../numeric/kinds.js';
import { useLoaded } from '../../views/page/hooks.js';
import { Icon } from '../../views/page/icons.js';
import { Card, IconButton, Notice, Switch } from '../../views/page/parts.js';
import { TOOLS, type ToolJob } from '../api.js';
import { joined, read, toolFor, useBenches } from './benches.js';
import { ask } from './client.js';
import { Result } from './tool-result.js';

const HINTS: Record<ToolJob['tool'], string> = {
  learn: "Rules from examples: Popper's bk.pl, exs.pl and bias.pl, Aleph's three files, or a task in one file.",
  mine: 'Substructures of a graph: GraphML, GML, GEXF, DOT, Subdue, JSON, CSV, Prolog, molecules, or the files of a TU dataset.',
  fit: 'A model of one column of a table, from a CSV file or a workbook.',
};

export function Tools(): VNode {
  const benches = useBenches();
  const [chosen, choose] = useState<ToolJob['tool']>();
  const [guessed, guess] = useState<ToolJob['tool']>();
  const [refusal, setRefusal] = useState<string>();
  const { job, result, error } = benches.of(chosen ?? guessed ?? benches.last ?? 'learn');
  const change = (changes: Partial<ToolJob>): void => benches.change(job.tool, changes);

  const add = (added: ToolJob['files']): void => {
    if (added.length === 0) return;
    const tool = chosen ?? toolFor(added) ?? job.tool;
    const { files, target } = benches.of(tool).job;
    guess(tool);
    setRefusal(undefined);
    // A corrected table keeps its target, and another has other columns.
    benches.change(tool, {
      files: joined(tool, files, added),
      target: files[0]?.name === added[0].name ? target : undefined,
    });
  };
  const take = (list?: FileList | null): Promise<void> =>
    read([...(list ?? [])]).then(add, () =>
      setRefusal('That could not be read. Drop the files themselves, not their folder.'),
    );
  // A field that still held the file would not tell when it is chosen again.
  const onChoice = (field: HTMLInputElement): void => void take(field.files).then(() => (field.value = ''));
  const onDrop = (event: DragEvent): void => {
    event.preventDefault();
    void take(event.dataTransfer?.files);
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
        aside={<Switch label="Tool" options={TOOLS} value={job.tool} onChange={choose} />}
      >
        <label class="drop">
          <input class="hidden" type="file" multiple onChange={({ currentTarget }) => onChoice(currentTarget)} />
          <span class="notice">
            <Icon name="upload" />
            <strong>Drop files here, or choose them</strong>
            <p>{HINTS[job.tool]}</p>
          </span>
        </label>
        <ul class="files">
          {job.files.map((file) => (
            <li key={file.name}>
              <code>{file.name}</code>
              <IconButton
                icon="cross"
                label={`Remove ${file.name}`}
                onClick={() => change({ files: job.files.filter((each) => each !== file) })}
              />
            </li>
          ))}
          {refusal && (
            <li class="refusal" role="alert">
              {refusal}
            </li>
          )}
        </ul>
        {job.tool === 'learn' && (
          <footer>
            <label class="inline">
              <input
                type="checkbox"
                checked={job.noisy === true}
                onChange={({ currentTarget }) => change({ noisy: currentTarget.checked })}
              />
              Some labels may be wrong
            </label>
          </footer>
        )}
        {job.tool === 'fit' && <FitOptions job={job} change={change} />}
      </Card>
      <Card area="result" title="Result" grows>
        {result ? (
          <Result tool={job.tool} {...result} />
        ) : error ? (
          <Notice kind="error" title={`${job.tool} cannot use this`}>
            <p>{error}</p>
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

function FitOptions({ job, change }: { job: ToolJob; change: (changes: Partial<ToolJob>) => void }): VNode {
  const [table] = job.files;
  const { value: columns = [] } = useLoaded(async () => (table ? ask<string[]>('columns', job) : []), [table]);
  return (
    <footer>
      <label class="inline">
        Target
        <select value={job.target ?? ''} onChange={({ currentTarget }) => change({ target: currentTarget.value })}>
          <option value="">the last column</option>
          {columns.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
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
