// Turns one of the application's files into what the runner evaluates. Nothing is executed here.
import { transform } from 'esbuild';
import { Edits } from './edits.ts';
import { AWAIT_MARKS, HOOK, instrument } from './instrument.ts';
import { type Mark, markEntry, markProbe } from './marks.ts';
import { dialectOf, parseProgram } from './syntax.ts';

/** Offsets into the file: of probes and of functions that may be called. */
export interface Marks {
  probes: Map<number, Mark[]>;
  entries: Set<number>;
}

const SPECIFIER = String.raw`("(?:[^"\\]|\\.)*")`;

/** The runner loads imports on first use, which `require` calls cannot express. */
const REWRITES: [RegExp | string, string][] = [
  [new RegExp(String.raw`__toESM\(require\(${SPECIFIER}\)(?:, 1)?\)`, 'g'), `${HOOK}.import($1)`],
  [new RegExp(String.raw`^(var import_[\w$]+ = )require\(${SPECIFIER}\)`, 'gm'), `$1${HOOK}.import($2)`],
  [new RegExp(String.raw`^__reExport\([\w$]+, require\(${SPECIFIER}\).*`, 'gm'), `${HOOK}.exportAll($1);`],
  [AWAIT_MARKS.open, '(await ('],
  [new RegExp(String.raw`,\s*${AWAIT_MARKS.close.slice(0, -1)}\s*\)`, 'g'), '))'],
];

function failing(message: string): string {
  return `function () { throw new SyntaxError(${JSON.stringify(message)}); }`;
}

/** The text of a function that runs the module. */
export async function compile(file: string, text: string, marks: Marks): Promise<string> {
  if (file.endsWith('.json')) return `function () { module.exports = JSON.parse(${JSON.stringify(text)}); }`;
  let code: string;
  try {
    const program = parseProgram(file, text);
    const edits = new Edits(text);
    for (const offset of marks.entries) markEntry(program, file, offset, edits);
    for (const [offset, probes] of marks.probes) markProbe(program, offset, probes, edits);
    instrument(program, edits);
    ({ code } = await transform(edits.toString().replace(/^#!.*/, ''), {
      loader: dialectOf(file),
      format: 'cjs',
      target: 'node20',
      supported: { 'dynamic-import': false },
      define: { 'import.meta': `${HOOK}.meta` },
      jsxFactory: `${HOOK}.react.createElement`,
      jsxFragment: '"Fragment"',
      // With define semantics, a field that a decorator or a base class fills would be reset.
      tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    }));
  } catch (error) {
    return failing(`${file}: ${(error as { errors?: { text: string }[] }).errors?.[0]?.text ?? error}`);
  }
  const body = REWRITES.reduce((result, [pattern, replacement]) => result.replaceAll(pattern, replacement), code);
  if (!code.includes(AWAIT_MARKS.open)) return `function () {\n${body}\n}`;
  return `function () { ${HOOK}.loading((async () => {\n${body}\n})()); }`;
}
