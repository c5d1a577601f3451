import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useSize } from '../hooks.js';
import { Notice } from '../parts.js';
import { Stage, type Showing, type Tag } from './stage.js';

/** Milliseconds. */
const [SLOW_PICTURE, LONGEST_REST] = [50, 400];
const SUFFIX = /_[^_]+$/;

export function SceneView(showing: Showing): VNode {
  const [box, size] = useSize();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage | 'unavailable'>();
  const [tags, setTags] = useState<readonly Tag[]>([]);

  useEffect(() => {
    try {
      const made = new Stage(canvas.current!, setTags);
      setStage(made);
      return () => made.dispose();
    } catch {
      return setStage('unavailable');
    }
  }, []);
  // A picture is another object at each render, and drawing is what costs.
  const content = JSON.stringify([showing.picture, [...showing.seen], [...showing.marked]]);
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

  // Where every name ends alike, the start is enough.
  const isSuffixed = new Set(tags.map(({ name }) => SUFFIX.exec(name)?.[0])).size === 1;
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
          {tags.map(({ name, x, y, beside }) => (
            <code
              key={name}
              class={`tag ${beside ? 'beside' : ''} ${showing.marked.has(name) ? 'marked' : ''}`}
              style={{ left: `${x}px`, top: `${y}px` }}
            >
              {isSuffixed ? name.replace(SUFFIX, '') : name}
            </code>
          ))}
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
