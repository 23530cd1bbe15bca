// Which files are the application. A name only suggests that a file is a test, or built or vendored code: one that the
// application imports or routes is part of it, whatever it is called.
import { posix } from 'node:path';
import type { FileSource } from '../../checkout/files.ts';
import type { ModuleResolver } from '../../languages/language.ts';
import { isRouteFile, languageOf } from '../../languages/languages.ts';

const TEST_FOLDER =
  /(?:^|\/)(?:__tests__|__mocks__|tests|e2e|cypress)\/|^(?!(?:.*\/)?(?:app|pages|routes)\/)(?:.*\/)?test\//;
const RUN_AS_TEST = /\.(?:test|spec)\.\w+$/;
const TEST_SUFFIX = /-(?:test|spec)\.\w+$/;
const TEST_CODE =
  /(?<![.\w])(?:describe|it|test|suite|expect)(?:\.\w+)*\s*[(`]|\b(?:jest|vi|cy|Deno\.test)[.(]|\b(?:pytest|unittest|vitest|TestCase)\b|node:test|\bdef test/;
/** Frameworks serve the files of these folders by their paths, with no import. */
const ROUTE_FOLDER = /(?:^|\/)(?:app|pages|routes|api|functions)\/(?!.*__(?:tests|mocks)__)/;
const HANDLER =
  /\bexport\s+(?:default\b|(?:(?:async\s+)?function|const|\{[^}]{0,200}?)\s*\b(?:GET|POST|PUT|PATCH|DELETE|ALL|load|loader|actions?|handler|onRequest\w*)\b)|\bmodule\.exports\s*=\s*(?:async\b|function\b|\()|\bserve\(|<(?:script|template)\b/;
/** These import tests and mocks on behalf of a tool. */
const TOOL_FILE =
  /(?:jest|vitest|playwright|cypress|karma)[^/]*$|setup-?tests?\.|tests?[._-]?(?:setup|utils|helpers)|\.stor(?:ies\.|ybook\/)/i;

/** Tests feed the application made-up values, which would pass for a provider's. */
function isTest(file: string, source: FileSource): boolean {
  const inTestFolder = TEST_FOLDER.test(file);
  const hasTestName = languageOf(file)?.testFiles.test(file) ?? false;
  if (isRouteFile(file) || !(inTestFolder || hasTestName || TEST_SUFFIX.test(file))) return false;
  const mayBeRouted = !hasTestName && ROUTE_FOLDER.test(file);
  if ((inTestFolder && !mayBeRouted) || RUN_AS_TEST.test(file)) return true;
  const text = source.read(file);
  if (text === undefined) return hasTestName;
  return !(mayBeRouted && HANDLER.test(text)) && (inTestFolder || TEST_CODE.test(text));
}

/** `tests/a.min.js`, `./a.min` and `tests.min` all end in `min`. An index file has its folder's name too. */
function endingsOf(file: string): string[] {
  const words = file.split(/[/.]/).slice(0, -1);
  return words.slice(languageOf(file)?.reading?.indexFile.test(file) ? -2 : -1);
}

function endingOf(specifier: string): string {
  const words = specifier.split(/[/.]/);
  return words.at(languageOf(specifier) ? -2 : -1) ?? '';
}

/** The files set aside that a package.json starts, unless the repository has the source that one was built from. */
function startedFiles(own: readonly string[], setAside: readonly string[], source: FileSource): string[] {
  const manifests = setAside.length > 0 ? source.paths.filter((file) => posix.basename(file) === 'package.json') : [];
  const named = manifests.flatMap((manifest) =>
    [...(source.read(manifest) ?? '').matchAll(/"(?:start|main)"\s*:\s*"([^"]*)"/g)]
      .flatMap(([, command = '']) => command.split(' '))
      .map((word) => posix.join(posix.dirname(manifest), word)),
  );
  const hasSource = (built: string) => own.some((file) => posix.parse(file).name === posix.parse(built).name);
  return named.filter((file) => setAside.includes(file) && !hasSource(file));
}

/**
 * The application's files among `own` and `setAside`, which are of one language. `resolverFor` gives the resolver
 * that knows only the given files.
 */
export async function applicationFiles(
  { own, setAside }: Record<'own' | 'setAside', readonly string[]>,
  source: FileSource,
  resolverFor: (files: readonly string[]) => Promise<ModuleResolver>,
): Promise<string[]> {
  const files = new Set(own.filter((file) => !isTest(file, source)));
  for (const file of startedFiles(own, setAside, source)) files.add(file);
  const others = new Set([...own, ...setAside].filter((file) => !files.has(file)));
  if (others.size === 0) return [...files];

  const [narrow, wide] = await Promise.all([resolverFor([...files]), resolverFor([...own, ...setAside])]);
  // Resolving every import would be slow. One that leads to such a file ends as the file's name does.
  const endings = new Set([...others].flatMap(endingsOf));
  // The loop also visits the files that it adds.
  for (const file of files) {
    if (TOOL_FILE.test(file)) continue;
    for (const specifier of wide.specifiersIn(source.read(file) ?? '')) {
      if (!endings.has(endingOf(specifier)) && !others.has(file)) continue;
      const target = wide.resolve(file, specifier);
      if (target === undefined || !others.has(target) || files.has(target)) continue;
      // A workspace's import means its sources, also where its build is committed.
      if (!files.has(narrow.resolve(file, specifier) ?? '')) files.add(target);
    }
  }
  return [...files];
}
