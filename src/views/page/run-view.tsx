// One run, whether live, saved or in a report. Everything in it follows one cursor.
import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { printTerm } from '../../logic/syntax/printer.js';
import type { Overview } from '../trace.js';
import { counted, whole } from '../words.js';
import { Card, Notice, Switch } from './parts.js';
import type { Axes } from './plots/axes.js';
import { dropsOf } from './plots/drops.js';
import { LengthPlot } from './plots/length-plot.js';
import { CuriosityPlot, ErrorPlot, RewardPlot } from './plots/small-plots.js';
import { ConceptView, type Rename } from './theory/concept-view.js';
import { Glossary, keyOf } from './theory/glossary.js';
import { instancesOf } from './theory/instances.js';
import { TheoryCard } from './theory/theory-card.js';
import { useFrame, useTheory, type RunSource, type Sight } from './timeline/frames.js';
import { usePlayback, type Live } from './timeline/playback.js';
import { StepDetails } from './timeline/step-card.js';
import { Transport } from './timeline/transport.js';
import { WorldCard } from './world/world-card.js';

interface Props {
  readonly overview: Overview;
  readonly source: RunSource;
  readonly axes: Axes;
  /** Stands beside the title. */
  readonly status?: ComponentChildren;
  readonly rename?: Rename;
  readonly live?: Live & { controls(present: Sight): ComponentChildren };
}

export function RunView({ overview, source, axes, status, rename, live }: Props): VNode {
  const { description, steps } = overview;
  const playback = usePlayback(steps, source, live);
  const { cursor } = playback;
  const { value: frame, error } = useFrame(source, overview, cursor);
  const theory = useTheory(source, overview, cursor);
  const glossary = useMemo(() => {
    const drops = dropsOf(overview).filter(({ step }) => step <= (theory.since ?? steps));
    return new Glossary(theory.statements, overview.names, drops);
  }, [theory.statements, overview.names, overview.insights.length]);

  const [panel, setPanel] = useState<'Before' | 'After' | 'Controls'>('After');
  const steering = panel === 'Controls' && live;
  const sight = frame && ((panel === 'Before' ? frame.before : steering ? frame.next : undefined) ?? frame.after);

  const [pickedKey, pick] = useState<string>();
  const picked = glossary.find(pickedKey);
  const instances = useMemo(() => picked && sight && instancesOf(picked, glossary, frame, sight), [picked, sight]);
  const marked = useMemo(() => new Set(instances?.flat().map(printTerm)), [instances]);

  const axis = { ...axes, cursor, onSeek: playback.seek };

  const panelSwitch = (
    <Switch
      label="Moment of the step"
      options={live ? ['Before', 'After', 'Controls'] : ['Before', 'After']}
      value={panel}
      onChange={(next) => {
        setPanel(next);
        if (next === 'Controls') playback.seek(steps);
      }}
    />
  );
  return (
    <div class="run">
      <div class="board">
        <Heading overview={overview} status={status} />
        <LengthPlot
          overview={overview}
          axis={axis}
          bits={frame?.after.note.bits}
          onPick={(insight) => {
            playback.seek(insight.step);
            pick(keyOf(insight));
          }}
        />
        <WorldCard
          description={description}
          sight={sight}
          earlier={sight === frame?.after ? frame?.before : undefined}
          reel={frame?.reel ?? []}
          error={error}
          marked={marked}
        />
        <Card area="step" title={`Step ${whole(frame?.step ?? cursor)}`} aside={panelSwitch}>
          {playback.hasSkipped && (
            <p class="as-of">This report lacks the steps next to this one. The studio has them all.</p>
          )}
          {frame && sight && (
            <div class="scrolls" tabIndex={0}>
              {steering && playback.atEnd && live.controls(sight)}
              <StepDetails frame={frame} glossary={glossary} />
            </div>
          )}
          {!frame && !error && <Notice kind="loading" title="Loading the step" />}
        </Card>
        <TheoryCard
          glossary={glossary}
          wanted={pickedKey}
          since={theory.since}
          error={theory.error}
          onPick={pick}
          picked={
            picked && (
              <ConceptView statement={picked} instances={instances} rename={rename} glossary={glossary} onPick={pick} />
            )
          }
        />
        <ErrorPlot overview={overview} axis={axis} />
        <RewardPlot overview={overview} axis={axis} />
        <CuriosityPlot overview={overview} reel={frame?.reel ?? []} novelty={frame?.after.note.novelty} />
        <Transport overview={overview} playback={playback} isLive={live !== undefined} />
      </div>
    </div>
  );
}

function Heading({ overview, status }: Pick<Props, 'overview' | 'status'>): VNode {
  const { description, method, seed, headline, open, episodes, steps, insights } = overview;
  const sofar = [
    counted(episodes, 'episode'),
    counted(steps, 'step'),
    ...(method === 'insight' ? [counted(insights.length, 'insight')] : []),
  ];
  return (
    <header class="heading">
      <h1>{description.name}</h1>
      <span class="badge">{method}</span>
      <span class="badge">seed {seed}</span>
      <p>{headline.length > 0 ? headline.join(' ') : sofar.join(' · ')}</p>
      {status}
      {open.length > 0 && (
        <details class="open">
          <summary>
            <b>{whole(open.length)} open</b> <span>{open[0]}</span>
          </summary>
          <ul>
            {open.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </details>
      )}
    </header>
  );
}
