// A step of the build: joins the browser's code, styles and typefaces into dist/page, for the studio and the report.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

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

// A report is passed on by itself, so each file carries the licences of what it holds.
for (const [output, { inputs }] of Object.entries(metafile.outputs)) {
  const packages = new Set(
    Object.keys(inputs).flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []),
  );
  const licences = [...packages].map((folder) => {
    const file = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name))!;
    return `${folder.replace(/.*node_modules\//, '')}\n\n${readFileSync(join(root, folder, file), 'utf8')}`;
  });
  writeFileSync(join(root, output), `/*\n${licences.join('\n').replaceAll('*/', '* /')}*/\n`, { flag: 'a' });
}
