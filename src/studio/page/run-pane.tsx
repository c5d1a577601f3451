// A run of the server's, in the view that the report also uses.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../views/page/hooks.js';
import { Notice } from '../../views/page/parts.js';
import { useAxes, type Axes } from '../../views/page/plots/axes.js';
import { RunView } from '../../views/page/run-view.js';
import type { RunSource, Sight } from '../../views/page/timeline/frames.js';
import type { Command, Status } from '../api.js';
import { ask, useRun, type Followed } from './client.js';
import { Controls } from './controls.js';

/** One run, or two side by side on the same axes. Their number must not change. */
export function Runs({ ids }: { ids: readonly string[] }): VNode {
  const runs = ids.map(useRun);
  const axes = useAxes(runs.flatMap(({ value }) => value?.overview ?? []));
  return (
    <main class={runs.length > 1 ? 'pair' : ''}>
      {runs.map((run, i) => (
        <RunPane key={i} run={run} axes={axes} />
      ))}
    </main>
  );
}

function RunPane({ run: { id, value: state, error, refresh }, axes }: { run: Followed; axes: Axes }): VNode {
  const [refusal, setRefusal] = useState<string>();
  const source = useMemo<RunSource>(
    () => ({
      reel: (index) => ask(`runs/${id}/reels/${index}`),
      version: (step) => ask(`runs/${id}/versions/${step}`),
    }),
    [id],
  );
  const trouble = error ?? state?.failure ?? refusal;
  if (!state) {
    return trouble ? (
      <Notice kind="error" title="This run cannot be shown">
        <p>{trouble}</p>
        <a href="#">Back to the start</a>
      </Notice>
    ) : (
      <Notice kind="loading" title="Opening the run" />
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
    speed: status.speed,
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
        <span class={`badge ${status.speed > 0 || status.verdict === 'converged' ? 'good' : ''}`}>
          {phaseOf(status)}
        </span>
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
      axes={axes}
      status={badges}
      live={live}
      rename={(key, name) => post('names', { key, name })}
    />
  );
}

function phaseOf({ speed, verdict }: Status): string {
  return speed > 0 ? 'Running' : verdict === 'converged' ? 'Converged' : verdict ? 'Stalled' : 'Paused';
}
