import { blankComments, CHARACTER, type Code, DOUBLE_QUOTED } from '../code-text.ts';
import type { Language, PackageImport } from '../language.ts';
import { moduleFinder } from '../module-finder.ts';
import { numberedVersioning } from '../versions.ts';

const IMPORTS = /^import\s*(?:\([^)]*|.*)/gm;

function importsIn(code: Code): PackageImport[] {
  // Imports stand before all declarations, so the rest of the file need not be read.
  const end = code.text.search(/^func /m);
  const head = blankComments({ ...code, text: end < 0 ? code.text : code.text.slice(0, end) });
  return [...head.matchAll(IMPORTS)].flatMap(({ 0: statement, index: start }) =>
    Array.from(statement.matchAll(/"([^"\s]+)"/g), ({ 1: name = '', index }) => ({ name, index: start + index })),
  );
}

export const go: Language = {
  id: 'go',
  name: 'Go',
  extensions: ['.go'],
  testFiles: /_test\.go$|(?:^|\/)testdata\//,
  lineComments: ['//'],
  hasBlockComments: true,
  strings: [DOUBLE_QUOTED, /`([^`]*)`/, CHARACTER],
  packages: {
    ecosystem: 'go',
    registry: 'Go',
    versioning: numberedVersioning,
    manifestFiles: /(?:^|\/)go\.mod$/,
    loadManifests: async () => (await import('./manifests.ts')).goManifests,
  },
  importsIn,
  packageFinder: moduleFinder,
};
