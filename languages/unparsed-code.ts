// Source code in the languages that Headwater does not parse. It can still be searched for names.

import { type FileSource, isText } from '../checkout/files.ts';
import { hostExpression } from '../providers/host-patterns.ts';
import { wordsOf } from '../text/names.ts';
import { blankComments, DOUBLE_QUOTED, type Lexicon, SINGLE_QUOTED } from './code-text.ts';
import { isTestFile, languageOf } from './languages.ts';
import { codeOfNotebook } from './notebook.ts';
import { TEMPLATE_EXTENSIONS } from './template-extensions.ts';

/** Any file that is not known to be something else is taken for code, so that no language is overlooked. */
const NOT_CODE = new Set(
  Object.values({
    prose: 'md mdx mdc markdown rst adoc txt org tex rtf pdf doc docx po pot mo arb xlf xliff strings resx license',
    settings:
      'webmanifest code-workspace json jsonc json5 yaml yml toml ini cfg conf config properties plist xml env example sample template lock',
    data: 'csv tsv jsonl ndjson geojson xls xlsx parquet db sqlite sqlite3 dump log snap har map patch diff bak sum',
    schemas: 'sql prisma dbml graphql gql proto avsc xsd pyi rbi rbs',
    requestsByHand: 'http rest bru',
    styles: 'css scss sass less styl pcss',
    // The scan reads these as templates.
    markup: TEMPLATE_EXTENSIONS.join(' '),
    media:
      'png jpg jpeg gif webp avif ico icns svg bmp tiff psd eps mp3 mp4 wav ogg mov webm glb woff woff2 ttf otf eot drawio excalidraw',
    binaries:
      'zip gz tgz tar bz2 xz 7z jar whl wasm so dll dylib exe bin pyc class lockb onnx pt pkl npy safetensors pem crt key',
  }).flatMap((extensions) => extensions.split(' ')),
);
const OTHER_COMMON_LANGUAGE = /\.(?:scala|swift|dart|exs?|c|cpp)$/;
/** Other languages' names for tests, and what their tools generate from a database. */
const NOT_APPLICATION =
  /^(?!(?:.*\/)?app\/)(?:.*\/)?(?:spec|Tests)\/|(?:^|\/)(?:testdata|[^/]+\.Tests?|androidTest|db\/migrate)\/|(?:^|\/)db\/schema\.rb$/;

const HASH = /(?<!\S)#(?![{[]).*/;
const SLASHES = /(?<!:)\/\/.*|\/\*[\s\S]{0,20000}?\*\//;
/**
 * For languages with no folder of their own, by extension. The rest are taken to write comments as C does, and a
 * wrong guess only leaves a comment to be searched.
 */
const COMMENTS: [extensions: RegExp, comment: RegExp][] = [
  [/^[^.]*$|\.(?:sh|bash|zsh|fish|ps1|pl|pm|r|exs?|jl|cr|nim|coffee|tcl|gd|ya?ml|toml)$/i, HASH],
  [/\.(?:tf|hcl)$/, new RegExp(`${HASH.source}|${SLASHES.source}`)],
  [/\.(?:lua|hs|elm)$/, /(?<!\S)--.*/],
  [/\.(?:clj[sc]?|lisp|el|scm|rkt)$/, /;.*/],
  [/\.[eh]rl$/, /%.*/],
  [/\.(?:erb|h?eex)$/, /<%(?:#|!--)[\s\S]{0,20000}?%>/],
];

function guessedLexicon(name: string): Lexicon {
  return {
    lineComments: [],
    hasBlockComments: false,
    otherComment: COMMENTS.find(([extensions]) => extensions.test(name))?.[1] ?? SLASHES,
    strings: [DOUBLE_QUOTED, SINGLE_QUOTED, /`((?:[^`\\\n]|\\.)*)`/],
  };
}

const OTHER_FORMS: [firstLineOrPath: RegExp, extension: string][] = [
  [/^#!.*\b(?:node|deno|bun|tsx)\b/, '.js'],
  [/^#!.*\b(?:python|uv run)|\.(?:ipynb|pyw|pyx|wsgi)$/, '.py'],
  [/^#!.*\bruby\b/, '.rb'],
  [/^#!.*\bphp\b/, '.php'],
];

/** These hold commands, though they have neither an extension nor a `#!` line. */
const RECIPES = /^(?:Make|GNUmake|Just|Docker|Rake|Jenkins|Proc)file$/i;

const nameOf = (file: string) => file.slice(file.lastIndexOf('/') + 1);

export class UnparsedCode {
  readonly text: string;
  #withoutComments?: string;

  constructor(
    readonly path: string,
    text: string,
  ) {
    // A lone carriage return ends a line too.
    const lines = text.replace(/\r(?!\n)/g, '\n');
    this.text = path.endsWith('.ipynb') ? codeOfNotebook(lines) : lines;
  }

  /** Its path, with the extension of its language where it is a notebook or a script in one that has an SDK. */
  get typedPath(): string {
    const isScript = !nameOf(this.path).includes('.');
    const sign = isScript ? this.text.slice(0, this.text.indexOf('\n')) : this.path;
    return this.path + (OTHER_FORMS.find(([form]) => form.test(sign))?.[1] ?? '');
  }

  get lexicon(): Lexicon {
    return languageOf(this.typedPath) ?? guessedLexicon(nameOf(this.typedPath));
  }

  /** The text with its comments blanked, so that offsets stay the same. */
  get withoutComments(): string {
    this.#withoutComments ??= blankComments({ text: this.text, language: this.lexicon });
    return this.#withoutComments;
  }

  /** Whether its path, or its code outside comments, has a match of a `providerSign`. */
  shows(sign: RegExp): boolean {
    return sign.test(this.path) || (sign.test(this.text) && sign.test(this.withoutComments));
  }
}

/** Matches a provider's hosts, and its name as a word of an identifier: `acme-go`, `AcmeClient` and `ACME_KEY`. */
export function providerSign(names: readonly string[], hosts: readonly string[]): RegExp {
  const anyCase = (letter: string) => `[${letter}${letter.toUpperCase()}]`;
  const spellings = names.map((name) => {
    const [first = '', ...rest] = wordsOf(name).join('');
    // Looking behind only once the first letter has matched is many times faster.
    const start = `(?:${first.toUpperCase()}|${first}(?<![A-Za-z].))`;
    return [start, ...rest.map(anyCase)].join('[-_]?');
  });
  const word = `(?:${spellings.join('|')})(?![a-z])`;
  return new RegExp([word, ...hosts.map((host) => hostExpression(host.replace(/^\*/, '')))].join('|'));
}

/** By its path alone, and by the conventions of any language. */
export const isOutsideApplication = (file: string) => isTestFile(file) || NOT_APPLICATION.test(file);

/** Whether the path is that of application code in a language that is not parsed. A script may have no extension. */
function mayBeUnparsedCode(file: string): boolean {
  const name = nameOf(file);
  if (name.startsWith('.') || languageOf(file)?.reading || isOutsideApplication(file)) return false;
  return !name.includes('.') || !NOT_CODE.has(name.slice(name.lastIndexOf('.') + 1).toLowerCase());
}

/** For a file that cannot be read, and so is known by its name alone. One with a rare extension is more likely data. */
export function isLikelyUnparsedCode(file: string): boolean {
  return (languageOf(file) !== undefined || OTHER_COMMON_LANGUAGE.test(file)) && mayBeUnparsedCode(file);
}

const found = new WeakMap<FileSource, UnparsedCode[]>();

export function unparsedCodeIn(source: FileSource): UnparsedCode[] {
  const files =
    found.get(source) ??
    source.paths.filter(mayBeUnparsedCode).flatMap((file) => {
      const text = source.read(file) ?? '';
      const isCode = nameOf(file).includes('.') ? isText(text) : text.startsWith('#!') || RECIPES.test(nameOf(file));
      return isCode ? new UnparsedCode(file, text) : [];
    });
  found.set(source, files);
  return files;
}
