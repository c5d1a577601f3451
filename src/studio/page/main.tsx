// The studio's page. The part of the address after # says what is on show: `runs/1`, `runs/1,2`, `tools`, or the start.
import { render, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { TopBar } from '../../views/page/parts.js';
import { Home } from './home.js';
import { RunPane } from './run-pane.js';
import { Tools } from './tools.js';

function Studio(): VNode {
  const [route, setRoute] = useState(location.hash);
  useLayoutEffect(() => addEventListener('hashchange', () => setRoute(location.hash)), []);
  const ids = /^#runs\/(\d+)(?:,(\d+))?$/.exec(route)?.slice(1).filter(Boolean);
  const isTools = route === '#tools';
  return (
    <>
      <TopBar product="studio">
        <nav>
          <a href="#" aria-current={isTools ? undefined : 'page'}>
            Runs
          </a>
          <a href="#tools" aria-current={isTools ? 'page' : undefined}>
            Tools
          </a>
        </nav>
      </TopBar>
      <main class={ids?.length === 2 ? 'pair' : ''}>
        {ids?.map((id, i) => <RunPane key={`${i} ${id}`} id={id} />) ?? (isTools ? <Tools /> : <Home />)}
      </main>
    </>
  );
}

render(<Studio />, document.getElementById('page')!);
