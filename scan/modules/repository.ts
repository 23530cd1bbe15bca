// The repository's code files: what each imports, and who imports each, found without parsing them.
import { type FileSource, languageOf } from '../../checkout/files.ts';
import { isComponent, scriptsOf } from '../../languages/javascript/read/components.ts';
import { lowerJavaScript } from '../../languages/javascript/read/lower.ts';
import { JavaScriptResolver, packageSpecifier } from '../../languages/javascript/read/resolve.ts';
import { PythonResolver, pythonImports } from '../../languages/python/read/resolve.ts';
import type { Syntax } from '../../languages/tree.ts';
import { add } from '../contract/changes.ts';
import { ANY_NAME } from '../flow/wanted.ts';
import type { Language } from '../site.ts';

/** A file of the repository, or else a package. */
type Resolution = { file: string } | { file?: undefined; specifier: string };

type PythonLowering = (text: string) => Syntax;

const JAVASCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g;
const BARREL = /(?:^|\/)(?:index\.\w+|__init__\.py)$/;
/** Tests feed the application made-up values, which would pass for a provider's. A route may be named `test`. */
const TEST_FILE =
  /(?:^|\/)(?:__tests__|__mocks__|tests|e2e|cypress)\/|^(?!(?:.*\/)?(?:app|pages|routes)\/)(?:.*\/)?test\/|[.-](?:test|spec)\.[cm]?[jt]sx?$|(?:^|\/)(?:test_[^/]*|tests|conftest)\.py$/;
const SHORT_FILE = 1500;

export function languageOfFile(file: string): Language {
  if (file.endsWith('.py')) return 'python';
  return /\.[cm]?jsx?$/.test(file) ? 'javascript' : 'typescript';
}

export class Repository {
  /** Every file of code but the tests. */
  readonly files: string[];
  /** Must be set before a Python file is parsed. It is loaded only for repositories that need it. */
  lowerPython?: PythonLowering;
  readonly #javascript: JavaScriptResolver;
  readonly #python: PythonResolver;
  readonly #specifiers = new Map<string, string[]>();
  readonly #importers = new Map<string, string[]>();
  #byStem?: Map<string, { file: string; specifier: string }[]>;

  constructor(
    dir: string,
    readonly source: FileSource,
    isPythonSdk: (name: string) => boolean,
  ) {
    this.files = source.paths.filter((file) => (languageOf(file) || isComponent(file)) && !TEST_FILE.test(file));
    this.#javascript = new JavaScriptResolver(dir, source, new Set(this.files));
    this.#python = new PythonResolver(
      this.files.filter((file) => file.endsWith('.py')),
      isPythonSdk,
    );
  }

  text(file: string): string {
    return this.source.read(file) ?? '';
  }

  parse(file: string): Syntax & { language: Language } {
    const language = languageOfFile(file);
    const text = isComponent(file) ? scriptsOf(this.text(file)) : this.text(file);
    const syntax = language === 'python' && this.lowerPython ? this.lowerPython(text) : lowerJavaScript(file, text);
    return { ...syntax, language };
  }

  resolve(from: string, specifier: string): Resolution {
    const isPython = from.endsWith('.py');
    const file = (isPython ? this.#python : this.#javascript).resolve(from, specifier);
    return file !== undefined ? { file } : { specifier: isPython ? specifier : packageSpecifier(specifier) };
  }

  /** The module `name` of a Python package. */
  submodule(file: string, name: string): string | undefined {
    return file.endsWith('__init__.py') ? this.#python.resolve(file, `.${name}`) : undefined;
  }

  mayExport(file: string, name: string): boolean {
    const text = this.text(file);
    return name === 'default' || text.includes(name) || /(?:export|import) \*|require\(/.test(text);
  }

  /** The import specifiers in a file's text. In Python, `from a import b` gives both `a` and `a.b`. */
  specifiersIn(file: string): string[] {
    let specifiers = this.#specifiers.get(file);
    if (!specifiers) {
      const text = this.text(file);
      specifiers = file.endsWith('.py')
        ? pythonImports(text)
        : Array.from(text.matchAll(JAVASCRIPT_IMPORT), ([, found = '']) => found);
      this.#specifiers.set(file, specifiers);
    }
    return specifiers;
  }

  /** The files that import `file` and mention one of `names`, or that may hand it on under another. */
  importersOf(file: string, names: ReadonlySet<string>): string[] {
    const importers = this.#importers.get(file) ?? this.#findImporters(file);
    this.#importers.set(file, importers);
    if (names.has(ANY_NAME)) return importers;
    return importers.filter((importer) => {
      const text = this.text(importer);
      const handsOn = BARREL.test(importer) || (text.length < SHORT_FILE && /export \*|\bnew /.test(text));
      return handsOn || [...names].some((name) => text.includes(name));
    });
  }

  #findImporters(file: string): string[] {
    this.#byStem ??= this.#indexImports();
    const candidates = [...new Set([stemOf(file), stemOf(file.replace(BARREL, ''))])].flatMap(
      (stem) => this.#byStem?.get(stem) ?? [],
    );
    const importing = candidates.filter((candidate) => this.resolve(candidate.file, candidate.specifier).file === file);
    return [...new Set(importing.map((candidate) => candidate.file))];
  }

  /** By the last part of the specifier, so that only imports that may mean a file are ever resolved. */
  #indexImports() {
    const index = new Map<string, { file: string; specifier: string }[]>();
    const aliases = new Map<string, string>();
    for (const file of this.files) {
      for (const specifier of this.specifiersIn(file)) {
        let stem = stemOf(specifier);
        if (file.endsWith('.py') || /^[./]+$/.test(specifier))
          stem = stemOf(this.resolve(file, specifier).file?.replace(BARREL, '') ?? '');
        else if (/^(@[^/]+\/)?[^./][^/]*(\/[^/]+)?$/.test(specifier)) {
          // A workspace package or an alias need not be named like its file.
          stem = aliases.get(specifier) ?? stemOf(this.resolve(file, specifier).file ?? specifier);
          aliases.set(specifier, stem);
        }
        add(index, stem, { file, specifier });
      }
    }
    return index;
  }
}

function stemOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).replace(/(\.d)?\.(?:[cm]?[jt]sx?|py|vue|svelte|astro)$/, '');
}
