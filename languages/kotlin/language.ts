import { CHARACTER, DOUBLE_QUOTED, TEXT_BLOCK } from '../code-text.ts';
import { JVM_TEST_FILES, jvmImportsIn, mavenPackages } from '../jvm/packages.ts';
import type { Language } from '../language.ts';
import { moduleFinder } from '../module-finder.ts';

export const kotlin: Language = {
  id: 'kotlin',
  name: 'Kotlin',
  extensions: ['.kt'],
  testFiles: JVM_TEST_FILES,
  lineComments: ['//'],
  hasBlockComments: true,
  strings: [TEXT_BLOCK, DOUBLE_QUOTED, CHARACTER],
  packages: mavenPackages,
  importsIn: jvmImportsIn,
  packageFinder: moduleFinder,
};
