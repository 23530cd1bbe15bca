// The repository's code files: what each imports, and who imports each, found without parsing them.
import { type FileSource, isText } from '../../checkout/files.ts';
import type { Language, ModuleResolver, Reading, Semantics } from '../../languages/language.ts';
import { languageOf, languagesOf } from '../../languages/languages.ts';
import type { Dialect } from '../../languages/places.ts';
import type { Syntax } from '../../languages/tree.ts';
import { groupsOf } from '../../platform/groups.ts';
import type { Ecosystem } from '../../schema/provider.ts';
import { applicationFiles } from './application-files.ts';

/** Stands for a module that is wanted under whatever name it is imported. */
export const ANY_NAME = '';

/** What an import of a package names: `acme.billing` is the member `billing` of `acme`. */
interface PackageReference {
  ecosystem: Ecosystem;
  name: string;
  members: string[];
}

/** Longer code was not written by hand, and is only searched for names. */
const LONGEST_PARSED = 8 * 1024 * 1024;
const SHORT_FILE = 1500;

/** The language of a file that the scan reads. */
function readLanguageOf(file: string): Language & { reading: Reading } {
  const language = languageOf(file);
  if (!language?.reading) throw new Error(`${file} is in no language that the scan reads.`);
  return language as Language & { reading: Reading };
}

export function dialectOfFile(file: string): Dialect {
  return readLanguageOf(file).reading.dialectOf(file);
}

export function isIndexFile(file: string): boolean {
  return readLanguageOf(file).reading.indexFile.test(file);
}

export class Repository {
  readonly #resolvers = new Map<Language, ModuleResolver>();
  readonly #lowerings = new Map<Language, (file: string, text: string) => Syntax>();
  readonly #specifiers = new Map<string, string[]>();
  readonly #importers = new Map<string, string[]>();
  #byStem?: Map<string | undefined, { file: string; specifier: string }[]>;

  /** The application's files that can be parsed. */
  readonly files: string[] = [];
  /** The application's other files in the same languages: those that are too large, or cannot be read. */
  readonly unparsed: string[] = [];

  private constructor(readonly source: FileSource) {}

  /** `isSdk` says whether a top-level module's name is that of an SDK being looked for. */
  static async open(
    root: string,
    source: FileSource,
    isSdk: (ecosystem: Ecosystem, name: string) => boolean,
  ): Promise<Repository> {
    const repository = new Repository(source);
    const byLanguage = (files: readonly string[] = []) =>
      groupsOf(
        files.filter((file) => languageOf(file)?.reading),
        readLanguageOf,
      );
    const setAside = byLanguage(source.setAside);
    const listed = byLanguage(source.paths);
    for (const language of new Set([...listed.keys(), ...setAside.keys()])) {
      const own = listed.get(language) ?? [];
      const resolverFor = (files: readonly string[]) =>
        language.reading.loadModules({
          root,
          source,
          files,
          isSdk: (name) => isSdk(language.packages.ecosystem, name),
        });
      const files = await applicationFiles({ own, setAside: setAside.get(language) ?? [] }, source, resolverFor);
      const parsable = files.filter((file) => {
        const text = source.read(file);
        const canParse = isText(text) && text.length <= LONGEST_PARSED;
        repository[canParse ? 'files' : 'unparsed'].push(file);
        return canParse;
      });
      repository.#resolvers.set(language, await resolverFor(parsable));
    }
    repository.files.sort();
    return repository;
  }

  /** Makes `parse` work for every file in the languages of these. A parser is loaded only where it is needed. */
  async loadParsers(files: Iterable<string>): Promise<void> {
    for (const language of languagesOf(files)) {
      if (language.reading) this.#lowerings.set(language, await language.reading.loadLowering());
    }
  }

  text(file: string): string {
    return this.source.read(file) ?? '';
  }

  parse(file: string): Syntax & { semantics: Semantics } {
    const language = readLanguageOf(file);
    const lower = this.#lowerings.get(language);
    if (!lower) throw new Error(`The parser for ${file} was not loaded.`);
    return { ...lower(file, this.text(file)), semantics: language.reading.semantics };
  }

  /** The repository's file that an import means. Undefined for a package. */
  resolve(from: string, specifier: string): string | undefined {
    return this.#resolverOf(from)?.resolve(from, specifier);
  }

  packageOf(from: string, specifier: string): PackageReference {
    const { packages, reading } = readLanguageOf(from);
    return { ecosystem: packages.ecosystem, ...reading.packageOf(specifier) };
  }

  /** The module `name` inside the package that `file` stands for. */
  submodule(file: string, name: string): string | undefined {
    return this.#resolverOf(file)?.submodule?.(file, name);
  }

  mayExport(file: string, name: string): boolean {
    const text = this.text(file);
    return name === 'default' || text.includes(name) || /(?:export|import) \*|require\(/.test(text);
  }

  specifiersIn(file: string): string[] {
    const specifiers = this.#specifiers.get(file) ?? this.#resolverOf(file)?.specifiersIn(this.text(file)) ?? [];
    this.#specifiers.set(file, specifiers);
    return specifiers;
  }

  /** The files that import `file` and mention one of `names`, or that may hand it on under another. */
  importersOf(file: string, names: ReadonlySet<string>): string[] {
    const importers = this.#importers.get(file) ?? this.#findImporters(file);
    this.#importers.set(file, importers);
    if (names.has(ANY_NAME)) return importers;
    return importers.filter((importer) => {
      const text = this.text(importer);
      const handsOn = isIndexFile(importer) || (text.length < SHORT_FILE && /export \*|\bnew /.test(text));
      return handsOn || [...names].some((name) => text.includes(name));
    });
  }

  #resolverOf(file: string): ModuleResolver | undefined {
    return this.#resolvers.get(readLanguageOf(file));
  }

  #findImporters(file: string): string[] {
    // Imports are indexed by the last part of their target, so that only those that may mean a file are resolved.
    this.#byStem ??= groupsOf(
      this.files.flatMap((from) => this.specifiersIn(from).map((specifier) => ({ file: from, specifier }))),
      ({ file: from, specifier }) => stemOf(this.#resolverOf(from)?.likelyTarget(from, specifier) ?? ''),
    );
    const stems = new Set([stemOf(file), stemOf(file.replace(readLanguageOf(file).reading.indexFile, ''))]);
    const candidates = [...stems].flatMap((stem) => this.#byStem?.get(stem) ?? []);
    const importing = candidates.filter((candidate) => this.resolve(candidate.file, candidate.specifier) === file);
    return [...new Set(importing.map((candidate) => candidate.file))];
  }
}

/** `lib/billing.d.ts` and `./billing` both give `billing`. */
function stemOf(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return languageOf(name) ? name.replace(/(\.d)?\.\w+$/, '') : name;
}
