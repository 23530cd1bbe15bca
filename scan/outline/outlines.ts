// The outlines of a repository's files. A file is parsed when it is first asked for, and only once.
import path from 'node:path';
import type { FileSource } from '../../checkout/files.ts';
import type { Language } from '../../languages/language.ts';
import { languageOf, languagesOf } from '../../languages/languages.ts';
import { block } from '../../languages/tree.ts';
import { Repository } from '../modules/repository.ts';
import { Outline } from './outline.ts';

export class Outlines {
  readonly #outlines = new Map<string, Outline>();

  private constructor(
    readonly repository: Repository,
    private readonly languages: Language[],
    readonly sdks: readonly string[],
  ) {}

  /** Loads the parsers for the languages of `files`. `sdks` are modules that no file of the repository hides. */
  static async open(source: FileSource, files: readonly string[], sdks: readonly string[] = []): Promise<Outlines> {
    // Files that are not on disk have no settings there to resolve imports by.
    const repository = await Repository.open(source.root ?? path.sep, source, (_, name) => sdks.includes(name));
    await repository.loadParsers(files);
    return new Outlines(
      repository,
      languagesOf(files).filter(({ reading }) => reading),
      sdks,
    );
  }

  /** Empty for a file that is in none of the languages that were loaded. */
  of(file: string): Outline {
    const outline = this.#outlines.get(file) ?? this.#parse(file);
    this.#outlines.set(file, outline);
    return outline;
  }

  /** Parses only those of `files` whose text can matter. */
  where(files: readonly string[], matters: (text: string) => boolean): Outline[] {
    return files
      .filter((file) => this.#canParse(file) && matters(this.repository.text(file)))
      .map((file) => this.of(file));
  }

  #parse(file: string): Outline {
    const text = this.repository.text(file);
    const body = block({ start: 0, end: 0 }, []);
    try {
      return new Outline(file, text, this.#canParse(file) ? this.repository.parse(file) : { body });
    } catch (error) {
      // The code is nested too deeply for the stack.
      if (!(error instanceof RangeError)) throw error;
      return new Outline(file, text, { body, error: { offset: 0, message: error.message } });
    }
  }

  #canParse(file: string): boolean {
    return this.languages.some((language) => language === languageOf(file));
  }
}
