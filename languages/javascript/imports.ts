// The packages that import specifiers name.
import { type Code, matchesIn } from '../code-text.ts';
import type { KnownPackages, PackageImport } from '../language.ts';

/** A pattern for what comes before the string that names a module. Bundlers read a comment inside `import(`. */
export const IMPORT_START = String.raw`(?:from|import|require)\s*(?:\(\s*(?:/\*[^*]*\*/\s*)*)?`;

const IMPORT = new RegExp(String.raw`${IMPORT_START}["']([^"'.\s][^"'\s]*)["']`, 'g');
const FROM_REGISTRY = /^(?:npm:|https:\/\/(?:esm\.sh|cdn\.skypack\.dev|cdn\.jsdelivr\.net\/npm)\/(?:v\d+\/)?)/;

export function npmImportsIn(code: Code): PackageImport[] {
  return [...matchesIn(code, IMPORT)].flatMap(({ 1: specifier = '', index }) => {
    const id = /^(?:@[\w.-]+\/)?\w[\w.-]*(?:@[^/?]+)?(?=$|[/?])/.exec(specifier.replace(FROM_REGISTRY, ''))?.[0];
    const [name, range] = splitName(id ?? '');
    return name ? [{ name, range: range || undefined, index }] : [];
  });
}

export function npmPackageFinder({ declared }: KnownPackages) {
  const aliases = new Map(declared.map(({ alias, name }) => [alias, name]));
  return (imported: string) => aliases.get(imported) ?? imported;
}

/** `npm:sdk@1` and `https://esm.sh/sdk@1?target=deno` are Deno's ways to say `sdk`. */
export function packageSpecifier(specifier: string): string {
  return specifier
    .replace(/^(?:npm:|node:|jsr:|https?:\/\/[^/]+\/(?:v\d+\/|npm\/|x\/)?)/, '')
    .replace(/\?.*|\/\+esm$|\/mod\.ts$/, '')
    .replace(/(?<=[^/])@[^/]+/, '');
}

/** `@scope/name@rest` as its name and the rest. */
export function splitName(text: string): [name: string, rest: string] {
  const at = text.indexOf('@', 1);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}
