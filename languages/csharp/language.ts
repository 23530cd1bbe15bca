import { CHARACTER, DOUBLE_QUOTED, namesMatching, TEXT_BLOCK } from '../code-text.ts';
import type { Language } from '../language.ts';
import { moduleFinder } from '../module-finder.ts';
import { numberedVersioning } from '../versions.ts';

const USING = /^[ \t]*(?:global )?using (?:static |\w+ ?= ?)?(?:global::)?([\w.]+);/gm;
/** It has no backslash escapes, and doubles a quote. */
const VERBATIM = /@\$?"((?:[^"]|"")*)"/;

export const csharp: Language = {
  id: 'csharp',
  name: 'C#',
  extensions: ['.cs'],
  testFiles: /(?:^|\/)[^/]+\.\w*Tests?\/|^(?:src\/)?Tests\//,
  lineComments: ['//'],
  hasBlockComments: true,
  strings: [TEXT_BLOCK, VERBATIM, DOUBLE_QUOTED, CHARACTER],
  packages: {
    ecosystem: 'nuget',
    registry: 'NuGet',
    versioning: numberedVersioning,
    manifestFiles: /\.(?:cs|fs|vb)proj$|(?:^|\/)(?:Directory\.Build\.props|packages\.config)$/,
    loadManifests: async () => (await import('./manifests.ts')).nugetManifests,
  },
  importsIn: (code) => namesMatching(code, USING),
  packageFinder: moduleFinder,
};
