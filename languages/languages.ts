// The table of languages, and the ways to look one up.
import type { FileSource } from '../checkout/files.ts';
import type { Ecosystem } from '../schema/provider.ts';
import { csharp } from './csharp/language.ts';
import { go } from './go/language.ts';
import { java } from './java/language.ts';
import { javascript } from './javascript/language.ts';
import { kotlin } from './kotlin/language.ts';
import type { Language, PackageSystem, Semantics } from './language.ts';
import { php } from './php/language.ts';
import { python } from './python/language.ts';
import { ruby } from './ruby/language.ts';
import { rust } from './rust/language.ts';

export const LANGUAGES: readonly Language[] = [javascript, python, go, ruby, java, kotlin, php, csharp, rust];

export const PACKAGE_SYSTEMS: readonly PackageSystem[] = [...new Set(LANGUAGES.map(({ packages }) => packages))];

const BY_EXTENSION = new Map(LANGUAGES.flatMap((language) => language.extensions.map((end) => [end, language])));
const TEST_IN_ANY_LANGUAGE = /(?:^|\/)(?:tests?|__tests__|__mocks__|e2e|fixtures)\/|[._](?:test|spec)\.\w+$/;
const ROUTE_FILE = /(?:^|\/)(?:app|routes)\/(?!.*__\w+__\/).*\/\+?(?:route|page|layout|server)(?:\.server)?\.\w+$/;

export function languageOf(file: string): Language | undefined {
  return BY_EXTENSION.get(file.slice(file.lastIndexOf('.')));
}

/** The languages that at least one of the files is in, in the table's order. */
export function languagesOf(files: Iterable<string>): Language[] {
  const present = new Set(Array.from(files, languageOf));
  return LANGUAGES.filter((language) => present.has(language));
}

export function ecosystemOf(file: string): Ecosystem | undefined {
  return languageOf(file)?.packages.ecosystem;
}

/** Undefined for a file whose language is not read. */
export function semanticsOf(file: string): Semantics | undefined {
  return languageOf(file)?.reading?.semantics;
}

export function packageSystemOf(ecosystem: Ecosystem): PackageSystem {
  const system = PACKAGE_SYSTEMS.find((candidate) => candidate.ecosystem === ecosystem);
  if (!system) throw new Error(`No language in the table has the ecosystem ${ecosystem}.`);
  return system;
}

/** A file that a framework serves at its folder's path, whatever that folder is called. */
export function isRouteFile(file: string): boolean {
  const start = file.search(ROUTE_FILE);
  return start >= 0 && !TEST_IN_ANY_LANGUAGE.test(file.slice(0, start + 1));
}

export function isTestFile(file: string): boolean {
  if (isRouteFile(file)) return false;
  return TEST_IN_ANY_LANGUAGE.test(file) || (languageOf(file)?.testFiles.test(file) ?? false);
}

export interface SourceFile {
  path: string;
  language: Language;
  /** Undefined where `FileSource.read` is. */
  text: string | undefined;
}

export function sourceFiles(source: FileSource): SourceFile[] {
  return source.paths.flatMap((file) => {
    const language = languageOf(file);
    return language ? [{ path: file, language, text: source.read(file) }] : [];
  });
}
