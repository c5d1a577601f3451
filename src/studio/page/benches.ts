// Each tool's files, options and result. The server keeps them too, so that a reload loses nothing.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../views/page/hooks.js';
import type { Bench, ToolJob, ToolResult } from '../api.js';
import { ask } from './client.js';

type Tool = ToolJob['tool'];
type Files = ToolJob['files'];

export interface Benches {
  /** The tool that was last used, before this page was opened. */
  readonly last?: Tool;
  readonly of: (tool: Tool) => Bench & { readonly error?: string };
  /** Runs the tool again, and cancels its run before. */
  readonly change: (tool: Tool, changes: Partial<ToolJob>) => void;
}

export function useBenches(): Benches {
  const benches = useRef(new Map<Tool, ReturnType<Benches['of']> & { stopper?: AbortController }>()).current;
  const [last, setLast] = useState<Tool>();
  const [, setChanges] = useState(0);
  const of: Benches['of'] = (tool) => benches.get(tool) ?? { job: { tool, files: [] } };
  const keep = (bench: Parameters<typeof benches.set>[1]): void => {
    benches.set(bench.job.tool, bench);
    setChanges((count) => count + 1);
  };
  const change: Benches['change'] = (tool, changes) => {
    const [job, stopper] = [{ ...of(tool).job, ...changes }, new AbortController()];
    benches.get(tool)?.stopper?.abort();
    keep({ job, stopper });
    ask<ToolResult | null>('tools', job, stopper.signal).then(
      (result) => stopper.signal.aborted || keep({ job, result: result ?? undefined }),
      (error: unknown) => stopper.signal.aborted || keep({ job, error: messageOf(error) }),
    );
  };
  const restore = (kept: readonly Bench[]): void => {
    if (benches.size > 0) return;
    for (const bench of kept) {
      if (bench.result) keep(bench);
      else change(bench.job.tool, bench.job);
    }
    setLast(kept.at(-1)?.job.tool);
  };
  // If the studio does not answer, the first job says so.
  useLayoutEffect(() => void ask<Bench[]>('tools').then(restore, () => {}), []);
  return { last, of, change };
}

/** The bytes are sent as they are, so that they are decoded as a command would decode them. */
export function read(files: readonly File[]): Promise<Files> {
  const base64Of = async (file: File): Promise<string> =>
    btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
  return Promise.all(files.map(async (file) => ({ name: file.name, base64: await base64Of(file) })));
}

/** A task and a TU dataset come in parts, which add up. A table or a graph in one file replaces the last. */
export function joined(tool: Tool, old: Files, added: Files): Files {
  const isPart = ({ name }: Files[number]): boolean => tool === 'learn' || (tool === 'mine' && /_\w+\.txt$/.test(name));
  const stays = (file: Files[number]): boolean =>
    isPart(file) && added.every((each) => isPart(each) && each.name !== file.name);
  return [...old.filter(stays), ...added];
}

/** A guess, for a user who has chosen no tool. */
export function toolFor(files: Files): Tool | undefined {
  const has = (pattern: RegExp): boolean => files.some(({ name }) => pattern.test(name));
  if (has(/^(exs|bk|bias)\.pl$|\.[bfn]$/i) || files.some(({ base64 }) => /^\s*pos\(/m.test(atob(base64))))
    return 'learn';
  if (has(/\.(g|json|gspan|graphml|gml|gexf|dot|gv|sdf|smi)$|_(A|indicator|labels)\.txt$/i)) return 'mine';
  if (has(/\.xlsx$/i)) return 'fit';
  if (has(/\.[ct]sv$/i)) return /^.*\b(source|from)\b.*\b(target|to)\b/i.test(atob(files[0].base64)) ? 'mine' : 'fit';
  return undefined;
}
