// The files in which something retired can be used: the application's code in any language, its settings, seeds,
// prompts and notebooks. Documents, tests, translations and recorded data are left out.
import { isText } from '../../../checkout/files.ts';
import { blankComments, DOUBLE_QUOTED, type Lexicon, SINGLE_QUOTED } from '../../../languages/code-text.ts';
import { languageOf } from '../../../languages/languages.ts';
import { TEMPLATE_EXTENSIONS } from '../../../languages/template-extensions.ts';
import { isOutsideApplication, UnparsedCode, unparsedCodeIn } from '../../../languages/unparsed-code.ts';
import type { Repository } from '../../modules/repository.ts';
import { type CodeToken, tokenAt, tokensOf } from './tokens.ts';

const SETTINGS_FILE =
  /\.(?:ya?ml|toml|ini|cfg|conf|config|properties|plist|xml|json[c5]?|env|tfvars|prompty?|example|sample|template|dist)$|(?:^|\/)\.?(?:env|dev\.vars)(?:[._-](?![cm]?[jt]s$|py$)\w+)*$/;
/** Such as `README.md.template`. */
const DOCUMENT = /\.(?:mdx?|rst|txt)\./;
const SCRIPT = /\.(?:sh|bash|zsh|fish|ps1|bat|cmd)$|(?:^|\/)(?:[^./]+|Dockerfile\.\w+)$/;
const MARKUP = new RegExp(String.raw`\.(?:${TEMPLATE_EXTENSIONS.join('|')}|prisma)$`);
/** Markdown that sets up a prompt or an agent in its front matter. */
const PROMPT_DOCUMENT = /(?:prompt|agent|command|skill|chatmode|workflow).*\.md[cx]?$/i;
const FRONT_MATTER = /^\uFEFF?---\s*\n[\s\S]*?\n---/;
const GENERATED = /(?:^|\/)(?:__)?generated(?:__)?\/|\.gen\.\w+$/;
/** A longer file of settings or SQL was written by a program, and holds its data. */
const LONGEST_SETTINGS = 500_000;

const NOT_USES = [
  // A numbered script is a migration, which a later one may undo, and a dump holds what was stored.
  /(?:^|\/)(?![^/]*seed)(?:V?\d+_|[^/]*(?:dump|backup))[^/]*\.sql$/,
  // Its dismissals quote the lines that they are about.
  /(?:^|\/)headwater\.yaml$/,
  // A site of documents may have routes of its own, such as one that answers questions.
  /^(?:docs?|documentation)\/(?!(?:.*\/)?(?:app|pages|server)\/api\/)|(?:^|\/)ISSUE_TEMPLATE\/|\.d\.[cm]?ts$|\.stories\.\w+$/,
  /(?:^|\/)(?:mocks?|\w*cassettes|__snapshots__|__fixtures__|test[_-]?data|\w+[_-]tests|migrations|\.ipynb_checkpoints)\//,
  /(?:^|\/)(?:i18n|l10n|locales?|langs?|translations?|messages)\/(?:.*\/)?(?!ai|db|go|js|py|ui|ws)[a-z]{2}(?:[-_][A-Za-z]{2,4})?[./]|(?:^|\/)locales\//,
];
/** How the libraries that replay HTTP traffic in tests start their files. */
const RECORDING = /^[\s{"-]*(?:http_)?interactions"?:/;
const DATA_FILE =
  /(?:^|\/)(?:results?|outputs?|logs?|responses?|recordings?|_locales)\/|[.-]lock\.\w+$|(?:^|\/)(?:openapi|swagger)[^/]*$/i;

/** In settings a quote starts a string only where a value starts, so that an apostrophe in a sentence does not. */
const SETTINGS: Lexicon = {
  lineComments: [],
  hasBlockComments: false,
  otherComment: /(?<!\S)(?:#|\/\/ ).*|(?<=^|\n)[ \t]*(?:;|\/\/).*|<!--[\s\S]*?-->/,
  strings: [DOUBLE_QUOTED, new RegExp(String.raw`(?<!\w)${SINGLE_QUOTED.source}`)],
};
/** A condition only compares, so it is left out as a comment is. */
const SQL: Lexicon = {
  lineComments: ['--'],
  hasBlockComments: true,
  otherComment: /\b(?:WHERE|where)\b[^;]*|\b(?:WHEN|when)\b.*?\b(?:THEN|then)\b/,
  strings: [/'((?:[^']|'')*)'/],
};
const MARKUP_COMMENT = /<!--[\s\S]{0,20000}?-->/g;
/** A regular expression may hold a quote that opens no string. */
const PATTERN_WITH_QUOTE = /(?<=[(=,] ?)\/(?![*/ >])[^\n/]{0,80}`[^\n/]{0,80}\/(?=[gimsuy]*[,.;)])/g;

const blank = (text: string) => text.replace(/[^\n]/g, ' ');

export class SearchedFile {
  readonly path: string;
  /** Its text may stand without quotes. */
  readonly hasBareWords: boolean;
  readonly isGenerated: boolean;
  /** The file's text, and for a notebook that of its code cells at the same offsets. */
  readonly text: string;
  readonly #lexicon: Lexicon;
  #code?: string;
  #tokens?: CodeToken[];
  #testsStart?: number;

  constructor(
    file: UnparsedCode,
    readonly isSettings = false,
  ) {
    this.path = file.path;
    this.hasBareWords = isSettings || (!languageOf(file.typedPath) && SCRIPT.test(file.path));
    this.isGenerated = GENERATED.test(file.path);
    this.#lexicon = this.hasBareWords ? SETTINGS : file.path.endsWith('.sql') ? SQL : file.lexicon;
    this.text = file.text;
  }

  /** `text` with its comments blanked. */
  get code(): string {
    this.#code ??= blankComments({
      text: this.text.replace(MARKUP_COMMENT, blank).replace(PATTERN_WITH_QUOTE, blank),
      language: this.#lexicon,
    });
    return this.#code;
  }

  get tokens(): CodeToken[] {
    this.#tokens ??= tokensOf(this.code, this.#lexicon, this.hasBareWords);
    return this.#tokens;
  }

  /** In SQL, the table that the statement at an offset fills. Otherwise empty. */
  tableAt(offset: number): string {
    if (this.#lexicon !== SQL) return '';
    const start = this.code.lastIndexOf(';', offset) + 1;
    return /\b(?:INTO|UPDATE)\s+([\w."`]+)/i.exec(this.code.slice(start, offset))?.[1] ?? '';
  }

  /** Undefined in a comment, and in the tests that a source file ends with. */
  tokenAt(offset: number): CodeToken | undefined {
    this.#testsStart ??= this.text.search(/^#\[cfg\(test\)\]\s*mod \w+ \{/m);
    return this.#testsStart >= 0 && offset > this.#testsStart ? undefined : tokenAt(this.tokens, offset);
  }
}

const listed = new WeakMap<Repository, SearchedFile[]>();

export function searchedFiles(repository: Repository): SearchedFile[] {
  const files = listed.get(repository) ?? listFiles(repository);
  listed.set(repository, files);
  return files;
}

function listFiles(repository: Repository): SearchedFile[] {
  const { source } = repository;
  const codeAt = (file: string) => new UnparsedCode(file, repository.text(file));
  const others = source.paths.filter(
    (file) => !languageOf(file) && !isOutsideApplication(file) && !DATA_FILE.test(file),
  );
  const settings = new Set(others.filter((file) => SETTINGS_FILE.test(file) && !DOCUMENT.test(file)));
  const isMarkupOrSql = (file: string) =>
    MARKUP.test(file) || (file.endsWith('.sql') && repository.text(file).length <= LONGEST_SETTINGS);
  const code = [
    ...[...repository.files, ...repository.unparsed, ...others.filter(isMarkupOrSql)].map(codeAt),
    ...unparsedCodeIn(source).filter(({ path }) => !settings.has(path)),
  ];
  const frontMatters = others
    .filter((file) => PROMPT_DOCUMENT.test(file))
    .map((file) => new UnparsedCode(file, FRONT_MATTER.exec(repository.text(file))?.[0] ?? ''));
  const isSearched = ({ path, text }: UnparsedCode) => isText(text) && !NOT_USES.some((paths) => paths.test(path));
  return [
    ...code.filter(isSearched).map((file) => new SearchedFile(file)),
    ...[...[...settings].map(codeAt), ...frontMatters]
      .filter((file) => isSearched(file) && file.text.length <= LONGEST_SETTINGS && !RECORDING.test(file.text))
      .map((file) => new SearchedFile(file, true)),
  ];
}
