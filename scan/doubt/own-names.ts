// Which changed names the application also uses for fields of its own.
import { escapePattern } from '../../languages/code-text.ts';
import { wordsOf } from '../../text/names.ts';
import type { Repository } from '../modules/repository.ts';

const DATABASE_SCHEMA = /\.(?:prisma|sql)$/;
/** A type may well describe the provider's object, so it does not make a name the application's. */
const TYPE = /^\s*(?:number|string|boolean|Date|any|unknown|int|str|float|bool|Optional|z\.)(?![\w(])/;

/** A name of one word is too common to suggest anything by itself. */
export function isCommon(name: string): boolean {
  return wordsOf(name).length < 2;
}

export class OwnNames {
  readonly #known = new Map<string, boolean>();

  constructor(private readonly repository: Repository) {}

  /** Whether a table has such a column, or code gives such a key a value that is not just a read of the same name. */
  has(name: string): boolean {
    const isOwn = this.#known.get(name) ?? this.#find(name);
    this.#known.set(name, isOwn);
    return isOwn;
  }

  isColumn(name: string): boolean {
    const { repository } = this;
    const column = new RegExp(`^\\s*["\`]?${escapePattern(name)}["\`]?\\s+\\w`, 'm');
    return repository.source.paths.some((file) => DATABASE_SCHEMA.test(file) && column.test(repository.text(file)));
  }

  #find(name: string): boolean {
    const { repository } = this;
    const word = escapePattern(name);
    const key = new RegExp(`(?<![\\w$-])(?<!(?:const|let|var) )${word}["']?\\s*[:=](?![=>])([^,;}\\n]*)`, 'g');
    const writes = (text: string) =>
      text.includes(name) &&
      [...text.matchAll(key)].some(([, value = '']) => !TYPE.test(value) && !value.includes(name));
    return this.isColumn(name) || repository.files.some((file) => writes(repository.text(file)));
  }
}
