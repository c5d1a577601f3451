// A step of the build: joins the browser's code, styles and typefaces into dist/page, for the studio and the report.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { noticesOf } from '../cli/notices.js';

const root = fileURLToPath(new URL('../..', import.meta.url));

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: [
    { in: 'src/views/page/report.tsx', out: 'report' },
    { in: 'src/views/page/style/report.css', out: 'report' },
    { in: 'src/studio/page/main.tsx', out: 'studio' },
    { in: 'src/studio/page/studio.css', out: 'studio' },
  ],
  outdir: 'dist/page',
  bundle: true,
  minify: true,
  // The page catches the failure to load SWI-Prolog, and does without.
  external: ['./swi/*'],
  loader: { '.woff2': 'dataurl' },
  legalComments: 'none',
  metafile: true,
});

for (const [output, { inputs }] of Object.entries(metafile.outputs)) {
  // A typeface is listed only as an import of its style sheet.
  const held = Object.keys(inputs).flatMap((input) => [
    input,
    ...metafile.inputs[input].imports.map(({ path }) => path),
  ]);
  appendFileSync(join(root, output), noticesOf(held, root));
}
