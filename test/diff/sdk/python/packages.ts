import { strToU8, zipSync } from 'fflate';
import { comparePypiPackages, readPypiSurface } from '../../../../diff/sdk/pypi.ts';

/** Without the indentation that the test's own code gives it. */
export function dedent(text) {
  const margin = /\n( *)\S/.exec(text)?.[1] ?? '';
  return text.startsWith('\n')
    ? `${text
        .slice(1)
        .replaceAll(new RegExp(`^${margin}`, 'gm'), '')
        .trimEnd()}\n`
    : text;
}

export function contentsOf(files) {
  return Object.entries(files).map(([name, text]) => [name, strToU8(dedent(text))]);
}

/** A wheel of the distribution `acme`. */
export function wheel(files, version = '1.0.0') {
  return { name: 'acme', version, sha256: version, bytes: zipSync(Object.fromEntries(contentsOf(files))) };
}

export async function graphOf(files) {
  return (await readPypiSurface(wheel(files))).graph;
}

/** The members of the class `acme.Thing`, or of another type, in a package of one file. */
export async function membersOf(code, name = 'acme.Thing') {
  return (await graphOf({ 'acme/__init__.py': code })).types[name].members;
}

/** What is breaking or risky between two sets of files, or two texts of `acme/__init__.py`. */
export async function changesBetween(...sides) {
  const [old, next] = sides.map((side, index) =>
    wheel(typeof side === 'string' ? { 'acme/__init__.py': side } : side, `${index + 1}.0.0`),
  );
  return (await comparePypiPackages(old, next)).changes.filter(({ severity }) => severity !== 'info');
}
