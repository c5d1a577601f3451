// The world at the cursor: its own picture if it gives one, else the graph of its facts.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { unmetFacts } from '../../../agent/perception.js';
import type { Description } from '../../../agent/world.js';
import { printTerm } from '../../../logic/syntax/printer.js';
import { Diagram, fitsDiagram } from '../diagram.js';
import { tupleText } from '../../tuples.js';
import { svgSource, tidy } from '../format.js';
import { Icon } from '../icons.js';
import { Card, Notice, Switch } from '../parts.js';
import { isPicture } from '../../picture.js';
import { whole } from '../../words.js';
import type { Sight } from '../timeline/frames.js';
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
  readonly error?: string;
  /** The printed names of the entities to pick out. */
  readonly marked: ReadonlySet<string>;
}

export function WorldCard({ description, sight, earlier, error, marked }: Props): VNode {
  const [wanted, setWanted] = useState('Scene');
  const scene = sight && sceneOf(sight, description, marked);
  const options = [...(scene ? ['Scene'] : []), 'Graph', 'Readings'];
  const form = options.includes(wanted) ? wanted : options[0];
  const aside = <Switch label="Form of the world" options={options} value={form} onChange={setWanted} />;
  return (
    <Card area="world" title="World" grows aside={sight && aside}>
      {error && <Notice kind="error" title={error} />}
      {!sight && !error && <Notice kind="loading" title="Loading the world" />}
      {sight && form === 'Scene' && scene}
      {sight && form === 'Graph' && <Graph sight={sight} earlier={earlier} description={description} marked={marked} />}
      {sight && form === 'Readings' && <List texts={sight.reply.facts.map(tupleText)} />}
      {sight && <Footer sight={sight} perceived={form === 'Scene'} />}
    </Card>
  );
}

function sceneOf(sight: Sight, description: Description, marked: ReadonlySet<string>): VNode | undefined {
  const { render } = sight.reply;
  if (isPicture(render))
    return <SceneView picture={render} seen={new Set(entitiesIn(sight, description).keys())} marked={marked} />;
  if (typeof render !== 'string') return undefined;

  const source = render.trimStart().startsWith('<svg') ? svgSource(render) : render;
  return (
    <div class="rendered" tabIndex={0}>
      {IMAGE.test(source) ? (
        <img src={source} alt="The world's own picture" />
      ) : (
        <pre>{render.replaceAll(TERMINAL_COLOURS, '')}</pre>
      )}
    </div>
  );
}

function Graph({ sight, earlier, description, marked }: Props & { sight: Sight }): VNode {
  const drawing = useMemo(() => factGraph(sight, description, earlier), [sight]);
  if (sight.facts.length === 0) return <Notice kind="empty" title="Nothing is perceived" />;
  if (!fitsDiagram(drawing)) return <List texts={sight.facts.map(printTerm)} />;
  return <Diagram label="The graph of facts" drawing={drawing} marked={marked} />;
}

function List({ texts }: { texts: readonly string[] }): VNode {
  return (
    <div class="scrolls chips" tabIndex={0}>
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
  const { goal = [] } = sight.reply;
  const unmet = new Set(unmetFacts(sight.reply));
  if (goal.length === 0 && !perceived) return null;
  return (
    <footer class="chips" tabIndex={0}>
      <small>{goal.length > 0 ? 'Goal' : 'Perceives'}</small>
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
