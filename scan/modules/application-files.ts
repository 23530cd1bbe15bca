// Which files are the application. A name only suggests that a file is a test, or built or vendored code: one that the
// application imports or routes is part of it, whatever it is called.
import type { FileSource } from '../../checkout/files.ts';
import type { ModuleResolver } from '../../languages/language.ts';
import { isRouteFile, languageOf } from '../../languages/languages.ts';

const TEST_FOLDER =
  /(?:^|\/)(?:__tests__|__mocks__|tests|e2e|cypress)\/|^(?!(?:.*\/)?(?:app|pages|routes)\/)(?:.*\/)?test\//;
const TEST_SUFFIX = /-(?:test|spec)\.\w+$/;
const TEST_CODE =
  /(?<![.\w])(?:describe|it|test|suite|expect)(?:\.\w+)*\s*[(`]|\b(?:jest|vi|cy|Deno\.test)[.(]|\b(?:pytest|unittest|vitest|TestCase)\b|node:test|\bdef test|\bassert\b/;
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
  if (inTestFolder && !mayBeRouted) return true;
  const text = source.read(file);
  if (text === undefined) return hasTestName;
  return !(mayBeRouted && HANDLER.test(text)) && (inTestFolder || TEST_CODE.test(text));
}

const wordsIn = (path: string) => path.split(/[/.]/);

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
  const others = new Set([...own, ...setAside].filter((file) => !files.has(file)));
  if (others.size === 0) return [...files];

  const [narrow, wide] = await Promise.all([resolverFor([...files]), resolverFor([...own, ...setAside])]);
  // Resolving every import would be slow. One that leads to such a file ends in a word of its path.
  const words = new Set([...others].flatMap(wordsIn));
  // The loop also visits the files that it adds.
  for (const file of files) {
    if (TOOL_FILE.test(file)) continue;
    for (const specifier of wide.specifiersIn(source.read(file) ?? '')) {
      if (!words.has(wordsIn(specifier).at(-1) ?? '') && !others.has(file)) continue;
      const target = wide.resolve(file, specifier);
      if (target === undefined || !others.has(target) || files.has(target)) continue;
      // A workspace's import means its sources, also where its build is committed.
      if (!files.has(narrow.resolve(file, specifier) ?? '')) files.add(target);
    }
  }
  return [...files];
}
