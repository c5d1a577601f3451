// The page's effects are layout effects. Others run only after the paint, and would miss what the user does before then.
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Loaded<T> {
  readonly value?: T;
  readonly error?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * The result of `load`, which runs again when `inputs` change. The last result stays until the next is there. Only one
 * load runs at a time, so that dragging along the timeline builds up no queue.
 */
export function useLoaded<T>(load: () => Promise<T>, inputs: readonly unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const queue = useRef(Promise.resolve());
  useLayoutEffect(() => {
    let wanted = true;
    queue.current = queue.current.then(async () => {
      try {
        if (wanted) setLoaded({ value: await load() });
      } catch (error) {
        setLoaded({ error: messageOf(error) });
      }
    });
    return () => void (wanted = false);
  }, inputs);
  return loaded;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A ref for an element, and that element's size. */
export function useSize(): [RefObject<HTMLDivElement | null>, Size] {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}
