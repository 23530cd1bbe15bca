// Imports whose module is named only at run time, as in `require(name)`. They are found without parsing.
import { escapePattern, matchesIn } from '../code-text.ts';
import { IMPORT_START } from './imports.ts';
import { javascriptLexicon } from './lexicon.ts';

/** A longer file is a bundle, which has its packages inside it and spells out all their names. */
const MOST_CHARACTERS = 300_000;

/** A call of `require` or `import`, with the rest of the line from its argument on. */
const LOADING = /(?<![\w$.])(?:require|import)\s*\(\s*(?:\/\*[^*]*\*\/\s*)*(?=(?<argument>[^\s)][^\n]{0,200}))/g;
const WHOLE_STRING = /^(["'])[^"']*\1\s*(?:[,)]|\/[/*]|$)/;
const FIXED_START = /^["'`]([^"'`$]*)/;
const FILE_PATH = /^(?:path\.|join\(|resolve\(|pathToFileURL\(|new URL\(|process\.cwd|(?:`\$\{)?__dirname)/;
/** As in `FOLDER + 'routes'`. A package's name would be followed by a slash. */
const FILE_IN_FOLDER = /^[\w$.]+\s*\+\s*["'][^/]/;
/** Of a method that is named `import` or `require`. */
const PARAMETERS = /^[^()]*\)\s*\{|^\w+\??:/;
/** Under the name `require`, its calls are read as any others. */
const RENAMED_REQUIRE = /\bcreateRequire\((?<!\brequire\s*=\s*[\w.]*\()/g;
/** The application's own function, such as `optionalRequire` or `loadModule`. */
const OWN_LOADER = String.raw`(?:\w(?:Require|Import)|_require|\b(?:load|require|import)(?:Module|Package|Dependency|Optional)\w*)\(\s*`;

/** The offsets of those that may load a package. Only a name that the same file spells out is considered. */
export function computedImportsOf(text: string, name: string): number[] {
  if (text.length > MOST_CHARACTERS || !text.includes(name)) return [];
  const code = { path: '', language: javascriptLexicon, text };
  const quoted = `["'\`]${escapePattern(name)}["'\`/]`;
  const offsetsOf = (pattern: RegExp) => Array.from(matchesIn(code, pattern), ({ index }) => index);
  const asValue = new RegExp(String.raw`(?=${quoted})(?<!${IMPORT_START}|[=!]=\s*|\bcase\s+)${quoted}`, 'g');
  const isHeldAsValue = offsetsOf(asValue).length > 0;

  const mayName = (argument: string) => {
    if ([WHOLE_STRING, FILE_PATH, FILE_IN_FOLDER, PARAMETERS].some((pattern) => pattern.test(argument))) return false;
    const start = FIXED_START.exec(argument)?.[1];
    return start ? name.startsWith(start) || start.startsWith(`${name}/`) : isHeldAsValue;
  };
  return [
    ...[...matchesIn(code, LOADING)].flatMap(({ groups, index }) => (mayName(groups?.argument ?? '') ? index : [])),
    ...(isHeldAsValue ? [...offsetsOf(RENAMED_REQUIRE), ...offsetsOf(new RegExp(OWN_LOADER + quoted, 'g'))] : []),
  ];
}
