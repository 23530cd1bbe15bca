import { DOUBLE_QUOTED, SINGLE_QUOTED } from '../code-text.ts';
import type { Language } from '../language.ts';
import { moduleFinder } from '../module-finder.ts';
import { pypiImportsIn } from './imports.ts';
import { pypiVersioning } from './manifests/versioning.ts';

const TRIPLE_QUOTED = [/"""((?:[^\\]|\\[\s\S])*?)"""/, /'{3}((?:[^\\]|\\[\s\S])*?)'{3}/];

export const python: Language = {
  id: 'python',
  name: 'Python',
  extensions: ['.py'],
  testFiles: /(?:^|\/)(?:test_[^/]*|tests|conftest)\.py$/,
  lineComments: ['#'],
  hasBlockComments: false,
  strings: [...TRIPLE_QUOTED, DOUBLE_QUOTED, SINGLE_QUOTED],
  packages: {
    ecosystem: 'pypi',
    registry: 'PyPI',
    versioning: pypiVersioning,
    manifestFiles: /requirements|(?:^|\/)(?:pyproject\.toml|Pipfile|setup\.(?:py|cfg))$/i,
    importsByOtherName: true,
    installFolders: { '.venv': 'bin', venv: 'bin' },
    loadManifests: async () => (await import('./manifests/manifests.ts')).pypiManifests,
    readTypes: async (archive) => (await (await import('../../diff/sdk/pypi.ts')).readPypiSurface(archive)).graph,
    async readApiVersion({ bytes }) {
      const { readPythonArchive } = await import('../../diff/sdk/python/archive.ts');
      const { packageFactsOf } = await import('../../diff/sdk/python/facts.ts');
      const files = await readPythonArchive(bytes);
      return packageFactsOf(files, files).apiVersion?.value;
    },
  },
  importsIn: pypiImportsIn,
  packageFinder: moduleFinder,
  reading: {
    semantics: {
      missingMemberThrows: true,
      keysDifferFromAttributes: true,
      exportsAllVariables: true,
      hasFunctionScope: true,
      hasDataClasses: true,
      decoratesFunctions: true,
      resultsHaveMethods: true,
    },
    dialectOf: () => 'python',
    packageOf(specifier) {
      const [name = '', ...members] = specifier.split('.');
      return { name, members };
    },
    indexFile: /(?:^|\/)__init__\.py$/,
    loadModules: async ({ files, isSdk }) => new (await import('./read/resolve.ts')).PythonResolver(files, isSdk),
    loadLowering: async () => (await import('./read/lower.ts')).pythonLowering(),
  },
  loadTypeChecker: async () => (await import('./types/checker.ts')).pythonTypeChecker,
  loadExecutor: async () => (await import('./run/executor.ts')).loadPythonExecutor(),
  loadRewriter: async () => (await import('./rewrite/rewriter.ts')).pythonRewriter,
};
