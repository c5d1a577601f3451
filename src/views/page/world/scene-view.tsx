import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { labelsOf } from '../../labels.js';
import { useSize } from '../hooks.js';
import { Notice } from '../parts.js';
import { Stage, type Showing } from './stage.js';
import { tagsFor, type Spot } from './tags.js';

/** Milliseconds. */
const [SLOW_PICTURE, LONGEST_REST] = [50, 400];

export function SceneView({ children, ...showing }: Showing & { children: ComponentChildren }): VNode {
  const [box, size] = useSize();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage | 'unavailable'>();
  const [spots, setSpots] = useState<readonly Spot[]>([]);

  useEffect(() => {
    try {
      const made = new Stage(canvas.current!, setSpots);
      setStage(made);
      return () => made.dispose();
    } catch {
      return setStage('unavailable');
    }
  }, []);
  // A picture is another object at each render, and drawing is what costs.
  const content = JSON.stringify([
    showing.picture,
    showing.earlier,
    showing.ghosts,
    [...showing.seen],
    [...showing.marked],
  ]);
  const restsUntil = useRef(0);
  useEffect(() => {
    if (!(stage instanceof Stage) || size.width === 0) return undefined;
    const draw = (): void => {
      const start = performance.now();
      stage.show(showing, size);
      // Without a graphics card a picture takes many frames. Resting after it keeps the timeline moving.
      requestAnimationFrame(() =>
        requestAnimationFrame(() => {
          const took = performance.now() - start;
          restsUntil.current = performance.now() + (took > SLOW_PICTURE ? Math.min(2 * took, LONGEST_REST) : 0);
        }),
      );
    };
    const timer = setTimeout(draw, restsUntil.current - performance.now());
    return () => clearTimeout(timer);
  }, [stage, content, size]);

  const tags = tagsFor(spots, labelsOf(spots.map(({ name }) => name)), size);
  const inset = Stage.insetOf(size);
  return (
    <div class="scene" ref={box}>
      {stage === 'unavailable' ? (
        <Notice kind="empty" title="This browser has no WebGL">
          <p>The graph shows the same moment.</p>
        </Notice>
      ) : (
        <>
          <canvas ref={canvas} role="img" aria-label="The robot and the objects. Drag to turn the view." />
          <svg class="leaders" aria-hidden="true">
            {tags.map(
              ({ spot, x, y, isFar }) => isFar && <line key={spot.name} x1={spot.x} y1={spot.y} x2={x} y2={y} />,
            )}
          </svg>
          {tags.map(({ spot: { name }, label, x, y }) => (
            <code
              key={name}
              class={`tag ${showing.seen.has(name) ? '' : 'unseen'} ${showing.marked.has(name) ? 'marked' : ''}`}
              style={{ left: `${x}px`, top: `${y}px` }}
            >
              {label}
            </code>
          ))}
          {children}
          {showing.picture.robot && (
            <span class="inset" style={{ width: `${inset.width}px`, height: `${inset.height}px` }}>
              <small>Robot's view</small>
            </span>
          )}
        </>
      )}
    </div>
  );
}
