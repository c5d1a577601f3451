// One step: why the agent chose it, what it predicted, and what happened.
import type { ComponentChildren, VNode } from 'preact';
import { printTerm } from '../../../logic/syntax/printer.js';
import { lacking } from '../../../theory/concepts/transition.js';
import type { Forecast, Reasoning } from '../../trace.js';
import { cutShort, tupleText } from '../../tuples.js';
import { whole } from '../../words.js';
import { short, tidy } from '../format.js';
import { Icon } from '../icons.js';
import { Notice } from '../parts.js';
import type { Glossary } from '../theory/glossary.js';
import type { Frame, Sight } from './frames.js';

const MOST_CHANGES = 16;
const PURPOSES: Record<Reasoning['purpose'], string> = {
  experiment: 'Experiment',
  goal: 'Plan',
  exploration: 'Exploring',
  policy: 'Policy',
  user: 'Your choice',
};

export function StepDetails({ frame: { before, after, next }, glossary }: { frame: Frame; glossary: Glossary }): VNode {
  if (!before || !after.action) {
    return (
      <Notice kind="empty" title="Before the first step">
        <p>Run or step on, to see why the agent chose each action, what it predicted and what happened.</p>
      </Notice>
    );
  }
  const { choice, forecast, value, reward, solved, episode, error } = after.note;
  const { user, reply } = after;
  // A user who overrules the agent is in its own note too.
  const overruled = choice?.purpose === 'user' ? choice.reason : 'the agent would have chosen it too';
  const isAsPredicted =
    forecast?.happened.length && String(forecast.happened.toSorted()) === String(forecast.predicted.toSorted());
  // What comes into sight or leaves it is no effect of a law, and so no part of a forecast.
  const isPartial = after.reading?.perception.vocabulary.description.partial;
  const sightings =
    forecast && isPartial ? changesBetween(before, after).filter((text) => !forecast.happened.includes(text)) : [];
  const changes = (texts: readonly string[]): VNode => <Changes texts={texts} flagged={forecast?.amiss ?? []} />;
  return (
    <div class="details">
      <div class="action">
        <code>{tidy(tupleText(after.action))}</code>
        {forecast && <Verdict forecast={forecast} error={error} />}
      </div>
      <dl>
        {user ? (
          <Row name="Why">
            <b>{user.goal ? 'Your goal' : PURPOSES.user}:</b>{' '}
            {tidy(user.goal ? `a step of the plan for ${user.goal}` : overruled)}
          </Row>
        ) : (
          choice && (
            <Row name="Why">
              <b>{PURPOSES[choice.purpose]}:</b> {tidy(glossary.renamed(choice.reason))}
            </Row>
          )
        )}
        {forecast && (
          <Row name="Predicted">
            {changes(forecast.predicted)}
            {forecast.probability !== undefined && (
              <small> with a chance of {whole(100 * forecast.probability)}%</small>
            )}
          </Row>
        )}
        {value && (
          <Row name="Predicted">
            a value of <b>{short(value.expected)}</b>, and the step suggests <b>{short(value.found)}</b>
          </Row>
        )}
        <Row name="Happened">
          {isAsPredicted ? 'just that' : changes(forecast?.happened ?? changesBetween(before, after))}
        </Row>
        {sightings.length > 0 && <Row name="In view">{changes(sightings)}</Row>}
        <Row name="Reward">
          {short(reward ?? 0)}
          {forecast?.reward !== undefined && `, where ${short(forecast.reward)} was expected`}
          <small>
            {' '}
            · episode {whole(episode)}
            {solved ? ' is solved' : (next || reply.terminated || reply.truncated) && ' ends'}
          </small>
        </Row>
        {!user && choice?.plan && choice.plan.length > 0 && (
          <Row name="To follow">
            <Plan actions={choice.plan} />
          </Row>
        )}
      </dl>
    </div>
  );
}

function Verdict({ forecast, error }: { forecast: Forecast; error?: number }): VNode {
  if (forecast.surprising)
    return (
      <span class="badge bad">
        <Icon name="surprise" /> Surprise
      </span>
    );
  if (error) return <span class="badge">A less likely outcome</span>;
  if (forecast.predicted.length === 0 && forecast.happened.length > 0)
    return <span class="badge">Beyond its laws</span>;
  if (forecast.reward !== undefined) return <span class="badge">Another reward</span>;
  return (
    <span class="badge good">
      <Icon name="check" /> As predicted
    </span>
  );
}

function Row({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

export function Plan({ actions }: { actions: readonly string[] }): VNode {
  return (
    <ol class="plan" aria-label="The plan">
      {actions.map((action, i) => (
        <li key={i}>
          <code>{tidy(action)}</code>
        </li>
      ))}
    </ol>
  );
}

function Changes({ texts, flagged }: { texts: readonly string[]; flagged: readonly string[] }): VNode {
  if (texts.length === 0) return <span class="muted">no change</span>;
  return (
    <span class="chips">
      {texts.map((text) =>
        !/^[+-]/.test(text) ? (
          <small key={text}>and {text}</small>
        ) : (
          <code key={text} class={`chip ${flagged.includes(text) ? 'bad' : ''}`}>
            <b>{text.startsWith('+') ? '+' : '−'}</b>
            {tidy(text.slice(1))}
            {flagged.includes(text) && <span class="hidden"> (not matched)</span>}
          </code>
        ),
      )}
    </span>
  );
}

function changesBetween(before: Sight, after: Sight): string[] {
  const all = [
    ...lacking(after.facts, before.facts).map((fact) => `+${printTerm(fact)}`),
    ...lacking(before.facts, after.facts).map((fact) => `-${printTerm(fact)}`),
  ];
  return cutShort(all, MOST_CHANGES, String);
}
