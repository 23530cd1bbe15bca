import { CHARACTER, namesMatching } from '../code-text.ts';
import type { Language } from '../language.ts';
import { moduleFinder } from '../module-finder.ts';
import { numberedVersioning } from '../versions.ts';

const USE = /^[ \t]*(?:pub(?:\([\w ]+\))? )?(?:use|extern crate) (?:::)?(\w+)/gm;
const RAW_STRING = /\bb?r(?<hashes>#*)"([\s\S]*?)(?:"\k<hashes>|$)/;
/** It may run over several lines. */
const STRING = /"((?:[^"\\]|\\[\s\S])*)"/;

export const rust: Language = {
  id: 'rust',
  name: 'Rust',
  extensions: ['.rs'],
  testFiles: /(?:^|\/)(?:benches\/|(?:\w+_)?tests\.rs$)/,
  lineComments: ['//'],
  hasBlockComments: true,
  strings: [RAW_STRING, STRING, CHARACTER],
  packages: {
    ecosystem: 'cargo',
    registry: 'crates.io',
    versioning: numberedVersioning,
    manifestFiles: /(?:^|\/)Cargo\.toml$/,
    loadManifests: async () => (await import('./manifests.ts')).cargoManifests,
  },
  importsIn: (code) => namesMatching(code, USE),
  packageFinder: moduleFinder,
};
