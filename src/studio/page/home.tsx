// The start: a new run, or the runs that the studio has.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf, useLoaded } from '../../views/page/hooks.js';
import { Icon } from '../../views/page/icons.js';
import { Card, Notice, Switch } from '../../views/page/parts.js';
import { USUAL_SPEED } from '../../views/page/timeline/playback.js';
import type { Catalogue, Launch, RunEntry } from '../api.js';
import { ask } from './client.js';

const METHODS: Record<string, string> = {
  insight: 'Learns laws, invents the words that they need, experiments and plans.',
  adc: 'Forms concepts from a graph, and learns a policy by curiosity and reward.',
};

/** Between two looks for runs that were saved meanwhile. */
const LOOK_MILLISECONDS = 2000;

export function Home(): VNode {
  const [looks, setLooks] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => document.hidden || setLooks((count) => count + 1), LOOK_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  const { value: catalogue, error } = useLoaded(() => ask<Catalogue>('catalogue'), [looks]);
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
  const [starting, setStarting] = useState(false);
  const start = useRef<HTMLButtonElement>(null);
  const submit = (event: Event): void => {
    event.preventDefault();
    // At once, since a second click may come before the next render.
    start.current!.disabled = true;
    setStarting(true);
    setRefusal(undefined);
    ask<{ id: string }>('runs', { ...launch, speed: USUAL_SPEED }).then(
      ({ id }) => start.current && (location.hash = `runs/${id}`),
      (error: unknown) => {
        setStarting(false);
        setRefusal(messageOf(error));
      },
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
          <button class="primary" ref={start} disabled={starting}>
            <Icon name="play" /> {starting ? 'Starting' : 'Start'}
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
  const [chosen, setChosen] = useState<readonly string[]>([]);
  const toggle = (id: string): void =>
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
                  aria-label={`Compare ${folder}`}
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
