// The start: a new run, or the runs that the studio has.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf, useLoaded } from '../../views/page/hooks.js';
import { Icon } from '../../views/page/icons.js';
import { Card, Notice, Switch } from '../../views/page/parts.js';
import type { Catalogue, Launch, RunEntry } from '../api.js';
import { ask } from './client.js';

const METHODS: Record<string, string> = {
  insight: 'Learns laws, invents the words that they need, experiments and plans.',
  adc: 'Forms concepts from a graph, and learns a policy by curiosity and reward.',
};

export function Home(): VNode {
  const { value: catalogue, error } = useLoaded(() => ask<Catalogue>('catalogue'), []);
  if (error) return <Notice kind="error" title={error} />;
  if (!catalogue) return <Notice kind="loading" title="Loading" />;
  return (
    <div class="sheet">
      <header>
        <h1>Watch an agent work out its world</h1>
        <p>
          It acts, is surprised, and writes down laws. Its theory grows, until it invents a word that makes it shorter.
        </p>
      </header>
      <NewRun {...catalogue} />
      <Runs runs={catalogue.runs} />
    </div>
  );
}

function NewRun({ worlds, methods }: Catalogue): VNode {
  const [launch, setLaunch] = useState<Launch>({ world: worlds[0].name, method: methods[0], seed: 1 });
  const [refusal, setRefusal] = useState<string>();
  const submit = (event: Event): void => {
    event.preventDefault();
    ask<{ id: number }>('runs', launch).then(
      ({ id }) => (location.hash = `runs/${id}`),
      (error: unknown) => setRefusal(messageOf(error)),
    );
  };
  return (
    <Card area="new-run" title="New run">
      <form onSubmit={submit}>
        <div class="worlds" role="radiogroup" aria-label="World">
          {worlds.map(({ name, summary }) => (
            <label key={name}>
              <input
                class="hidden"
                type="radio"
                name="world"
                checked={name === launch.world}
                onChange={() => setLaunch({ ...launch, world: name })}
              />
              <b>{name}</b>
              <small>{summary}</small>
            </label>
          ))}
        </div>
        <footer>
          <Switch
            label="Method"
            options={methods}
            value={launch.method}
            onChange={(method) => setLaunch({ ...launch, method })}
          />
          <small>{METHODS[launch.method]}</small>
          <label class="inline">
            Seed
            <input
              type="number"
              required
              min={0}
              value={launch.seed}
              onChange={({ currentTarget }) => setLaunch({ ...launch, seed: currentTarget.valueAsNumber })}
            />
          </label>
          <button class="primary">
            <Icon name="play" /> Start
          </button>
          {refusal && (
            <p class="refusal" role="alert">
              {refusal}
            </p>
          )}
        </footer>
      </form>
    </Card>
  );
}

function Runs({ runs }: { runs: readonly RunEntry[] }): VNode {
  const [chosen, setChosen] = useState<readonly number[]>([]);
  const toggle = (id: number): void =>
    setChosen(chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen.slice(-1), id]);
  const compare = runs.length > 1 && (
    <button class="small" disabled={chosen.length < 2} onClick={() => (location.hash = `runs/${chosen.join()}`)}>
      {chosen.length < 2 ? 'Tick two to compare' : 'Compare'}
    </button>
  );
  return (
    <Card area="runs" title="Runs" aside={compare}>
      {runs.length === 0 ? (
        <Notice kind="empty" title="No run yet">
          <p>
            Start one here, or name saved ones:{'\n'}
            <code>wundt studio runs/</code>
          </p>
        </Notice>
      ) : (
        <ul class="scrolls">
          {runs.toReversed().map(({ id, world, method, seed, folder, live }) => (
            <li key={id}>
              {runs.length > 1 && (
                <input
                  type="checkbox"
                  aria-label={`Compare ${folder ?? world}`}
                  checked={chosen.includes(id)}
                  onChange={() => toggle(id)}
                />
              )}
              <a href={`#runs/${id}`}>
                <b>{world}</b> {method}, seed {seed}
                <small>{folder}</small>
              </a>
              {live && <span class="badge good">live</span>}
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
