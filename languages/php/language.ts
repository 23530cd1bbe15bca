import { DOUBLE_QUOTED, namesMatching, SINGLE_QUOTED } from '../code-text.ts';
import type { Language } from '../language.ts';
import { moduleFinder } from '../module-finder.ts';
import { numberedVersioning } from '../versions.ts';

/** `use Acme\Client;`, and a name written in full where it is used: `new \Acme\Client()`. */
const QUALIFIED_NAME = /(?:^[ \t]*use[ \t]+(?:function[ \t]+)?\\?|[\s(]\\(?=\w+\\))([A-Z]\w*(?:\\\w+)*)/gm;

export const php: Language = {
  id: 'php',
  name: 'PHP',
  extensions: ['.php'],
  testFiles: /(?:^|\/)Tests\/.*Test(?:Case)?\.php$/,
  lineComments: ['//', '#'],
  hasBlockComments: true,
  // An attribute.
  notComments: ['#['],
  strings: [DOUBLE_QUOTED, SINGLE_QUOTED],
  packages: {
    ecosystem: 'packagist',
    registry: 'Packagist',
    versioning: numberedVersioning,
    manifestFiles: /(?:^|\/)composer\.json$/,
    loadManifests: async () => (await import('./manifests.ts')).composerManifests,
  },
  importsIn: (code) => namesMatching(code, QUALIFIED_NAME),
  packageFinder: moduleFinder,
};
