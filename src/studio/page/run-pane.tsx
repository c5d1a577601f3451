// A run of the server's, in the view that the report also uses.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../views/page/hooks.js';
import { Notice } from '../../views/page/parts.js';
import { RunView } from '../../views/page/run-view.js';
import type { RunSource, Sight } from '../../views/page/timeline/frames.js';
import type { Command, Status } from '../api.js';
import { ask, useRun } from './client.js';
import { Controls } from './controls.js';

export function RunPane({ id }: { id: string }): VNode {
  const { value: state, error, refresh } = useRun(id);
  const [refusal, setRefusal] = useState<string>();
  const source = useMemo<RunSource>(
    () => ({
      reel: (index) => ask(`runs/${id}/reels/${index}`),
      version: (step) => ask(`runs/${id}/versions/${step}`),
    }),
    [id],
  );
  const trouble = error ?? state?.failure ?? refusal;
  if (!state?.overview) {
    return trouble ? (
      <Notice kind="error" title="This run cannot be shown">
        <p>{trouble}</p>
        <a href="#">Back to the start</a>
      </Notice>
    ) : (
      <Notice kind="loading" title={state ? 'Starting the world' : 'Opening the run'} />
    );
  }

  const { overview, folder } = state;
  const status = error ? undefined : state.status;
  const post = (path: string, body: unknown): Promise<void> => ask<void>(`runs/${id}/${path}`, body).finally(refresh);
  const command = (order: Command): void =>
    void post('commands', order).then(
      () => setRefusal(undefined),
      (cause: unknown) => setRefusal(messageOf(cause)),
    );
  const live = status && {
    running: status.running,
    run: (speed: number) => command({ do: 'run', speed }),
    pause: () => command({ do: 'pause' }),
    step: () => command({ do: 'step' }),
    controls: (present: Sight) => (
      <Controls overview={overview} status={status} present={present} send={(order) => post('commands', order)} />
    ),
  };
  const badges = (
    <>
      <small class="folder">{folder}</small>
      {status && (
        <span class={`badge ${status.running || status.verdict === 'converged' ? 'good' : ''}`}>{phaseOf(status)}</span>
      )}
      {status && (
        <button class="small" onClick={() => command({ do: 'finish' })}>
          Save and end
        </button>
      )}
      {trouble && (
        <div class="banner" role="alert">
          {trouble}
        </div>
      )}
    </>
  );
  return (
    <RunView
      overview={overview}
      source={source}
      status={badges}
      live={live}
      rename={(key, name) => post('names', { key, name })}
    />
  );
}

function phaseOf({ running, verdict }: Status): string {
  return running ? 'Running' : verdict === 'converged' ? 'Converged' : verdict ? 'Stalled' : 'Paused';
}
