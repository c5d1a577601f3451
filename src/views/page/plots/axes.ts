import { useMemo, useState } from 'preact/hooks';
import type { Overview } from '../../trace.js';

/** Where all insights come within this share of a run, a logarithmic axis shows them better. */
const EARLY = 0.12;

export const SCALES = ['Linear', 'Log'] as const;

/** What the plots of all the runs on a page share, so that they can be compared by eye. */
export interface Axes {
  readonly overviews: readonly Overview[];
  readonly steps: number;
  readonly scale: (typeof SCALES)[number];
  readonly setScale: (scale: Axes['scale']) => void;
}

export function useAxes(given: readonly Overview[]): Axes {
  const [chosen, setScale] = useState<Axes['scale']>();
  const overviews = useMemo(() => given, [given[0], given[1]]);
  const steps = Math.max(0, ...overviews.map((each) => each.steps));
  const lastInsight = Math.max(0, ...overviews.map(({ insights }) => insights.at(-1)?.step ?? 0));
  const scale = chosen ?? (lastInsight > 0 && lastInsight < EARLY * steps ? 'Log' : 'Linear');
  return { overviews, steps, scale, setScale };
}
