// For the build. A bundle is passed on without the packages that it was made from, so it carries their licences.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** A comment, in JavaScript and CSS alike. The paths of a bundle's inputs start from `root`. */
export function noticesOf(inputs: readonly string[], root: string): string {
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  // A package's own build may hold those that it depends on, as dagre's holds graphlib. The set grows as it is read.
  for (const folder of packages) for (const other of dependenciesOf(folder, root)) packages.add(other);
  const notices = [...packages].map((folder) => {
    const files = readdirSync(resolve(root, folder)).filter((name) => /^(licen[cs]e|notice)/i.test(name));
    if (files.length === 0) throw new Error(`${folder} has no licence to pass on`);
    const texts = files.map((file) => readFileSync(join(resolve(root, folder), file), 'utf8'));
    return [`Notice of ${folder.replace(/.*node_modules\//, '')}`, ...texts].join('\n\n');
  });
  return `/*\n${notices.join('\n').replaceAll('*/', '* /')}*/\n`;
}

/** Their folders, which npm puts inside the package's own, or beside it. */
function dependenciesOf(folder: string, root: string): string[] {
  const manifest = readFileSync(resolve(root, folder, 'package.json'), 'utf8');
  const { dependencies = {} } = JSON.parse(manifest) as { dependencies?: Record<string, string> };
  return Object.keys(dependencies).map((name) => {
    const inside = `${folder}/node_modules/${name}`;
    return existsSync(resolve(root, inside)) ? inside : folder.replace(/(?<=node_modules\/).*/, name);
  });
}
