// The product's source files, with what each imports and exports.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseSync } from 'oxc-parser';

const NOT_THE_PRODUCT = /^(\..*|node_modules|dist|coverage|test|bench|scripts)$/;

function read(file: string) {
  const text = readFileSync(file, 'utf8');
  const { staticImports, staticExports } = parseSync(file, text).module;
  const exports = staticExports.flatMap(({ entries }) => entries);
  const written = [
    ...staticImports.map(({ moduleRequest, start }) => ({
      specifier: moduleRequest.value,
      isEager: !text.startsWith('import type', start),
    })),
    ...exports.flatMap(({ moduleRequest, isType }) =>
      moduleRequest ? { specifier: moduleRequest.value, isEager: !isType } : [],
    ),
    // Both `await import('…')` and the type `import('…')`.
    ...Array.from(text.matchAll(/\bimport\(\s*'([^']+)'/g), ([, specifier]) => ({ specifier, isEager: false })),
  ];
  const imports = written.map(({ specifier, isEager }) => {
    const isOwn = specifier.startsWith('.');
    return { target: isOwn ? path.posix.join(path.posix.dirname(file), specifier) : specifier, isOwn, isEager };
  });
  const names = exports.flatMap(({ exportName, moduleRequest }) => (moduleRequest ? [] : (exportName.name ?? [])));
  return { file, imports, names };
}

/** An import's `target` is a path from the project's root, or a package. An eager one loads with its file. */
export const SOURCE_FILES = readdirSync('.', { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !NOT_THE_PRODUCT.test(entry.name))
  .flatMap(({ name }) => readdirSync(name, { recursive: true }).map((file) => `${name}/${file.replaceAll('\\', '/')}`))
  .filter((file) => /\.c?ts$/.test(file))
  .map(read);
