import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { Overview } from '../../trace.js';
import { whole } from '../../words.js';
import { Icon, type IconName } from '../icons.js';
import { IconButton } from '../parts.js';
import { SPEEDS, type Playback } from './playback.js';

interface Props {
  readonly overview: Overview;
  readonly playback: Playback;
  readonly isLive: boolean;
}

export function Transport({ overview, playback, isLive }: Props): VNode {
  const { steps, insights, samples } = overview;
  const { cursor, atEnd, playing, speed, seek, back, forward, toggle, setSpeed } = playback;
  const surprises = useMemo(() => samples.flatMap(({ surprise }) => surprise ?? []), [samples]);
  const jump = (icon: IconName, stops: readonly number[]): VNode | false =>
    stops.length > 0 && (
      <IconButton
        icon={icon}
        label={`Go to the next ${icon}`}
        onClick={() => seek(stops.find((step) => step > cursor) ?? stops[0])}
      />
    );
  const marks = useMemo(
    () =>
      [
        ...surprises.map((step) => ['surprise', step] as const),
        ...insights.map(({ step }) => ['insight', step] as const),
      ].map(([kind, step], i) => <i key={i} class={kind} style={{ left: `${(100 * step) / steps}%` }} />),
    [overview],
  );
  useKeys({ ' ': toggle, ArrowLeft: back, ArrowRight: forward });
  return (
    <div class="transport" role="group" aria-label="Timeline">
      <button class="primary play" disabled={steps === 0 && !isLive} onClick={toggle}>
        <Icon name={playing ? 'pause' : 'play'} />
        {playing ? 'Pause' : atEnd && isLive ? 'Run' : 'Replay'}
      </button>
      <IconButton icon="back" label="Step back" disabled={cursor === 0} onClick={back} />
      <IconButton icon="forward" label="Step forward" disabled={atEnd && !isLive} onClick={forward} />
      <IconButton icon="end" label="Go to the end" disabled={atEnd} onClick={() => seek(steps)} />
      <div class="track">
        {marks}
        <input
          type="range"
          aria-label="Step"
          max={steps}
          value={cursor}
          style={{ '--done': `${(100 * cursor) / (steps || 1)}%` }}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
        />
      </div>
      <span class="position">
        <b>{whole(cursor)}</b> / {whole(steps)}
      </span>
      {jump(
        'insight',
        insights.map(({ step }) => step),
      )}
      {jump('surprise', surprises)}
      <select aria-label="Speed" value={speed} onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}>
        {SPEEDS.map((each) => (
          <option key={each} value={each}>
            {each === SPEEDS.at(-1) ? 'Fastest' : `${each} / s`}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Keys that work while no control has a use for them. Two runs on a page both obey them. */
function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const fields = 'input:not([type=range]), select';
      const taken = (event.target as Element).closest(event.key === ' ' ? `${fields}, button, summary` : fields);
      if (taken || event.altKey || event.metaKey || event.ctrlKey || !Object.hasOwn(actions, event.key)) return;
      event.preventDefault();
      actions[event.key]();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}
