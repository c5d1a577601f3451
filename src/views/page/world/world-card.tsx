// The world at the cursor: its own picture, its grid, its readings or the graph of its facts.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { unmetFacts } from '../../../agent/perception.js';
import type { Description } from '../../../agent/world.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import { fitsDiagram, FittedDiagram } from '../diagram.js';
import { tupleText } from '../../tuples.js';
import { svgSource, tidy } from '../format.js';
import { Icon } from '../icons.js';
import { Card, Notice, Switch } from '../parts.js';
import { isPicture } from '../../picture.js';
import { whole } from '../../words.js';
import type { Sight } from '../timeline/frames.js';
import type { Reel } from '../../trace.js';
import type { Picture } from '../../../worlds/physics/picture.js';
import { expectationIn } from './expectation.js';
import { ghostsOf } from './ghosts.js';
import { GridView } from './grid-view.js';
import { gridIn } from './grid.js';
import { hasNumbers, ReadingPlots } from './readings.js';
import { entitiesIn, factGraph } from './fact-graph.js';
import { SceneView } from './scene-view.js';

const MOST_LISTED = 300;
const IMAGE = /^data:image\/(png|jpeg|gif|webp|svg\+xml)[;,]/;
// oxlint-disable-next-line no-control-regex
const TERMINAL_COLOURS = /\u001b\[[\d;]*m/g;

interface Props {
  readonly description: Description;
  readonly sight?: Sight;
  readonly earlier?: Sight;
  /** The steps around it. */
  readonly reel: Reel;
  readonly error?: string;
  /** The printed names of the entities to pick out. */
  readonly marked: ReadonlySet<string>;
}

type Seen = Props & { readonly sight: Sight };

export function WorldCard(props: Props): VNode {
  const { sight, error } = props;
  const [wanted, setWanted] = useState<string>();
  const forms = sight ? formsOf({ ...props, sight }) : new Map<string, VNode>();
  const options = [...forms.keys()];
  const form = options.find((each) => each === wanted) ?? options[0];
  const aside = <Switch label="Form of the world" options={options} value={form} onChange={setWanted} />;
  return (
    <Card area="world" title="World" grows aside={sight && aside}>
      {error && <Notice kind="error" title={error} />}
      {!sight && !error && <Notice kind="loading" title="Loading the world" />}
      {forms.get(form)}
      {sight && <Footer sight={sight} perceived={form === 'Scene' && isPicture(sight.reply.render)} />}
    </Card>
  );
}

/** The forms in which this world can be shown, the most telling first. */
function formsOf(seen: Seen): Map<string, VNode> {
  const { description, sight, reel } = seen;
  const { render, facts } = sight.reply;
  const forms = new Map<string, VNode>();
  const text = typeof render === 'string' ? render : undefined;
  const source = text?.trimStart().startsWith('<svg') ? svgSource(text) : (text ?? '');
  const rendered = (content: VNode): VNode => (
    <div class="rendered" tabIndex={0}>
      {content}
    </div>
  );
  const grid = isPicture(render)
    ? undefined
    : gridIn(
        facts,
        reel.map(({ reply }) => reply.facts),
      );
  const isMeasured = hasNumbers(description, sight);
  const readings = (
    <div class="scrolls" tabIndex={0}>
      {isMeasured && <ReadingPlots reel={reel} now={sight} />}
      <List texts={facts.map(tupleText)} />
    </div>
  );
  if (isPicture(render)) forms.set('Scene', <Scene {...seen} picture={render} />);
  if (IMAGE.test(source)) forms.set('Scene', rendered(<img src={source} alt="The world's own picture" />));
  if (grid) forms.set('Grid', <GridView {...seen} grid={grid} predicates={Object.keys(description.predicates)} />);
  if (text && !IMAGE.test(source)) forms.set('Text', rendered(<pre>{text.replaceAll(TERMINAL_COLOURS, '')}</pre>));
  if (isMeasured) forms.set('Readings', readings);
  return forms.set('Graph', <Graph {...seen} />).set('Readings', readings);
}

function Scene({ picture, sight, earlier, description, marked }: Seen & { picture: Picture }): VNode {
  const before = earlier && isPicture(earlier.reply.render) ? earlier.reply.render : undefined;
  const expectation = expectationIn(before && sight.note.forecast);
  const ghosts = before ? ghostsOf(expectation, earlier!.reply.facts, before, picture) : [];
  // What has no place in the picture is said in words.
  const missed = ghosts.length === 0 ? expectation.missed : [];
  const seen = new Set(entitiesIn(sight, description).keys());
  return (
    <SceneView picture={picture} earlier={before} ghosts={ghosts} seen={seen} marked={marked}>
      <div class="legend">
        {before && <code class="key of-trails">{tidy(tupleText(sight.action!))}</code>}
        {ghosts.length > 0 && <small class="key of-ghosts">predicted</small>}
        {missed.length > 0 && (
          <small class="key of-ghosts">predicted in vain: {tidy(missed.map(printTerm).join(', '))}</small>
        )}
        {picture.goal && <small class="key of-goals">wanted</small>}
      </div>
    </SceneView>
  );
}

function Graph({ sight, earlier, description, marked }: Seen): VNode {
  const drawing = useMemo(() => factGraph(sight, description, earlier), [sight]);
  if (sight.facts.length === 0) return <Notice kind="empty" title="Nothing is perceived" />;
  if (fitsDiagram(drawing)) return <FittedDiagram label="The graph of facts" drawing={drawing} marked={marked} />;
  return (
    <div class="scrolls" tabIndex={0}>
      <List texts={sight.facts.map(printTerm)} />
    </div>
  );
}

function List({ texts }: { texts: readonly string[] }): VNode {
  return (
    <div class="chips">
      {texts.slice(0, MOST_LISTED).map((text, i) => (
        <code key={i} class="chip">
          {text}
        </code>
      ))}
      {texts.length > MOST_LISTED && <small>and {whole(texts.length - MOST_LISTED)} more</small>}
    </div>
  );
}

/** The goal or, under a picture, what the agent makes of it. */
function Footer({ sight, perceived }: { sight: Sight; perceived: boolean }): VNode | null {
  const { goal = [], render } = sight.reply;
  const task = isPicture(render) ? (render.task ?? 'none is stated') : undefined;
  const unmet = new Set(unmetFacts(sight.reply));
  if (goal.length === 0 && !perceived) return null;
  return (
    <footer class="chips" tabIndex={0}>
      <small>{goal.length > 0 ? 'Goal' : `Goal: ${task}. Perceives`}</small>
      {goal.slice(0, MOST_LISTED).map((fact, i) => (
        <code key={i} class={`chip ${unmet.has(fact) ? '' : 'good'}`}>
          {!unmet.has(fact) && <Icon name="check" />}
          {tidy(tupleText(fact))}
        </code>
      ))}
      {goal.length === 0 &&
        sight.facts.slice(0, MOST_LISTED).map((fact, i) => (
          <code key={i} class="chip">
            {tidy(printTerm(fact))}
          </code>
        ))}
    </footer>
  );
}
