// The studio's page. The part of the address after # says what is on show: `runs/ID`, `runs/ID,ID`, `tools`, or the start.
import { render, type VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { TopBar } from '../../views/page/parts.js';
import { Home } from './home.js';
import { Runs } from './run-pane.js';
import { Tools } from './tools.js';

function Studio(): VNode {
  const [route, setRoute] = useState(location.hash);
  useLayoutEffect(() => addEventListener('hashchange', () => setRoute(location.hash)), []);
  const ids = /^#runs\/(\w+)(?:,(\w+))?$/.exec(route)?.slice(1).filter(Boolean);
  const isTools = route === '#tools';
  const hasOpenedTools = useRef(false);
  hasOpenedTools.current ||= isTools;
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
      {ids && <Runs key={route} ids={ids} />}
      {!ids && !isTools && (
        <main>
          <Home />
        </main>
      )}
      {/* It stays, so that a search goes on behind the other pages. */}
      {hasOpenedTools.current && (
        <main hidden={!isTools}>
          <Tools />
        </main>
      )}
    </>
  );
}

render(<Studio />, document.getElementById('page')!);
