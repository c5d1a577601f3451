// report.html: one page that needs no other file.
import { escaped } from './markup.js';
import type { Packed } from './trace.js';

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-4 -4 32 32"><rect x="-4" y="-4" width="32" height="32" rx="9" fill="#5546d6"/><path d="M2 17c5 0 5-11 9.5-11S16 19 22 19" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/></svg>`;
/** Whatever a run holds, its report can fetch nothing. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; font-src data:";

/** The document around the studio or a report. `head` and `body` are markup. */
export function pageShell(title: string, head: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
${head}
<div id="page"></div>
${body}
</html>
`;
}

/** A reader without scripts gets how the run ended, and `prolog`, the text of theory.pl. */
export function reportPage(
  run: Packed,
  { script, style, prolog }: Record<'script' | 'style' | 'prolog', string>,
): string {
  const { description, method, seed, headline, open } = run.overview;
  const title = `${description.name}: ${method}, seed ${seed}`;
  return pageShell(
    title,
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n<style>${style}</style>`,
    `<noscript><h1>${escaped(title)}</h1>${[headline.join(' '), ...open].map((text) => `<p>${escaped(text)}</p>`).join('')}<pre>${escaped(prolog)}</pre></noscript>
<script id="run" type="application/json">${JSON.stringify(run).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>`,
  );
}

/** Whether a report was made with this text of theory.pl, whatever its line ends. Nothing, if it holds none. */
export function showsTheory(report: string, prolog: string): boolean | undefined {
  const [, shown] = /<noscript>.*?<pre>(.*?)<\/pre>/s.exec(report) ?? [];
  return shown === undefined ? undefined : shown.replaceAll('\r', '') === escaped(prolog).replaceAll('\r', '');
}
