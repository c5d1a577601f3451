// Starts report.html from the run that is packed inside it.
import { render, type VNode } from 'preact';
import type { Packed } from '../trace.js';
import { TopBar } from './parts.js';
import { useAxes } from './plots/axes.js';
import { RunView } from './run-view.js';
import type { RunSource } from './timeline/frames.js';

const { overview, reels, versions } = JSON.parse(document.getElementById('run')!.textContent) as Packed;

function unpacked<T>(base64: string): Promise<T> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json() as Promise<T>;
}

const source: RunSource = {
  async reel(index) {
    if (index in reels) return unpacked(reels[index]);
    throw new Error(
      overview.episodes === 0
        ? 'The run has no episode'
        : 'The steps are too large for a report. Open the run in the studio',
    );
  },
  version: (step) => unpacked(versions[step]),
  kept: Object.keys(reels).map(Number),
};

function Report(): VNode {
  const axes = useAxes([overview]);
  return (
    <>
      <TopBar product="report" />
      <main>
        <RunView overview={overview} source={source} axes={axes} />
      </main>
    </>
  );
}

render(<Report />, document.getElementById('page')!);
