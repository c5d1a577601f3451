import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { messageOf, type Loaded } from '../../views/page/hooks.js';
import type { RunState } from '../api.js';

/** Between two questions about a live run. An answer that holds no news is a few bytes. */
const POLL_MILLISECONDS = { busy: 80, idle: 500 };

/** Asks the server, with a body as a POST. Its refusal becomes an error. */
export async function ask<T>(path: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, { signal, ...(body === undefined ? {} : post) }).catch(() => {
    throw new Error('The studio does not answer. Is wundt studio still running?');
  });
  const answer: unknown = await response.json();
  if (response.ok) return answer as T;
  throw new Error(
    (answer as { error: string }).error.replace(/^\p{Ll}+(?=[ ,])/u, (word) => word[0].toUpperCase() + word.slice(1)),
  );
}

export interface Followed extends Loaded<RunState> {
  readonly id: string;
  /** Says that news is to be expected. */
  readonly refresh: () => void;
}

/** A run, kept up to date while it is live. */
export function useRun(id: string): Followed {
  const [loaded, setLoaded] = useState<Loaded<RunState>>({});
  const [refreshes, setRefreshes] = useState(0);
  const known = useMemo<{ state?: RunState }>(() => ({}), [id]);
  useLayoutEffect(() => {
    let [wanted, quiet] = [true, 0];
    const poll = async (): Promise<void> => {
      while (wanted) {
        const news = await ask<RunState | null>(`runs/${id}?since=${known.state?.revision}`);
        if (!wanted) return;
        if (news) setLoaded({ value: (known.state = keepingIdentity(news, known.state)) });
        const { status } = known.state!;
        if (!status) return;
        quiet = news || status.speed > 0 ? 0 : quiet + 1;
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS[quiet < 10 ? 'busy' : 'idle']));
      }
    };
    poll().catch((error: unknown) => wanted && setLoaded({ value: known.state, error: messageOf(error) }));
    return () => void (wanted = false);
  }, [id, refreshes]);
  return { ...loaded, id, refresh: () => setRefreshes((count) => count + 1) };
}

/** A theory that has not changed stays the same object, so that it is not laid out again. */
function keepingIdentity(news: RunState, old?: RunState): RunState {
  if (!old) return news;
  const { theory, names } = old.overview;
  const isSame = JSON.stringify([theory, names]) === JSON.stringify([news.overview.theory, news.overview.names]);
  return isSame ? { ...news, overview: { ...news.overview, theory, names } } : news;
}
