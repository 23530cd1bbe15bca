// JavaScript and TypeScript, with the components that hold them.

import type { Language } from '../language.ts';
import { computedImportsOf } from './computed-imports.ts';
import { npmImportsIn, npmPackageFinder, packageSpecifier } from './imports.ts';
import { javascriptLexicon } from './lexicon.ts';
import { npmVersioning } from './manifests/versioning.ts';
import { isComponent } from './read/components.ts';

export const javascript: Language = {
  id: 'javascript',
  name: 'JavaScript',
  extensions: ['.js', '.jsx', '.mjs', '.cjs', '.ts', '.tsx', '.mts', '.cts', '.vue', '.svelte', '.astro'],
  testFiles: /\.(?:test|spec)\.\w+$/,
  isComponent,
  ...javascriptLexicon,
  packages: {
    ecosystem: 'npm',
    registry: 'npm',
    versioning: npmVersioning,
    manifestFiles: /(?:^|\/)package\.json$/,
    installFolders: { node_modules: '.bin' },
    loadManifests: async () => (await import('./manifests/manifests.ts')).npmManifests,
    readTypes: async (archive) => (await import('../../diff/sdk/npm.ts')).readNpmTypes(archive),
    async readApiVersion({ bytes }) {
      const { readTarball } = await import('../../diff/sdk/package/tarball.ts');
      const { pinnedApiVersion } = await import('../../diff/sdk/package/api-version.ts');
      return pinnedApiVersion(await readTarball(bytes, (file) => /\.[cm]?js$/.test(file)))?.value;
    },
    fetchInstalled: ({ npm }, { name, version, range }) => npm.fetch(name, version ?? range ?? 'latest'),
  },
  importsIn: npmImportsIn,
  computedImportsOf,
  packageFinder: npmPackageFinder,
  reading: {
    semantics: {
      missingMemberThrows: false,
      keysDifferFromAttributes: false,
      exportsAllVariables: false,
      hasFunctionScope: false,
      hasDataClasses: false,
      decoratesFunctions: false,
      resultsHaveMethods: false,
    },
    dialectOf: (file) => (/\.[cm]?jsx?$/.test(file) ? 'javascript' : 'typescript'),
    packageOf: (specifier) => ({ name: packageSpecifier(specifier), members: [] }),
    indexFile: /(?:^|\/)index\.\w+$/,
    async loadModules({ root, source, files }) {
      const { JavaScriptResolver } = await import('./read/resolve.ts');
      return new JavaScriptResolver(root, source, new Set(files));
    },
    loadLowering: async () => (await import('./read/lower.ts')).lowerJavaScript,
  },
  loadTypeChecker: async () => (await import('./types/checker.ts')).javascriptTypeChecker,
  loadExecutor: async () => (await import('./run/executor.ts')).javascriptExecutor,
  loadRewriter: async () => (await import('./rewrite/rewriter.ts')).javascriptRewriter,
};
