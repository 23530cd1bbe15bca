import type { FileSource } from '../checkout/files.ts';
import { messageOf } from '../platform/errors.ts';

/** Reads manifests and lockfiles, and keeps account of those that cannot be used. One bad file never stops the rest. */
export class ManifestReader {
  readonly warnings: string[] = [];
  readonly unread: string[] = [];
  /** Lockfiles as well as manifests. */
  readonly unusable = new Set<string>();
  private readonly listed: Set<string>;
  private readonly lockfiles = new Map<string, unknown>();

  constructor(readonly source: FileSource) {
    this.listed = new Set(source.paths);
  }

  has(file: string): boolean {
    return this.listed.has(file);
  }

  manifest<Content>(file: string, parse: (text: string) => Content): Content | undefined {
    const content = this.parsed(file, parse);
    if (content === undefined) this.unread.push(file);
    return content;
  }

  /** Parsed once, however many workspaces share it. Undefined where there is no such file. */
  lockfile<Content>(file: string, parse: (text: string) => Content): Content | undefined {
    if (this.has(file) && !this.lockfiles.has(file)) this.lockfiles.set(file, this.parsed(file, parse));
    return this.lockfiles.get(file) as Content | undefined;
  }

  private parsed<Content>(file: string, parse: (text: string) => Content): Content | undefined {
    try {
      const text = this.source.read(file);
      if (text === undefined) throw new Error('it is a link out of the repository, is too large or cannot be opened');
      if (text.includes('\0')) throw new Error('it is not text, or is UTF-16 with no byte order mark');
      if (/^(?:<{7}|>{7})(?: |\r?$)/m.test(text)) throw new Error('it has an unresolved merge conflict');
      // Pasting leaves non-breaking spaces, and a parser that works by lines would pass over them in silence.
      return parse(text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' '));
    } catch (error) {
      this.unusable.add(file);
      this.warnings.push(`Cannot read ${file}: ${messageOf(error).split('\n')[0]}.`);
      return undefined;
    }
  }
}

/** The fields of what should be an object in someone else's file. */
export function fieldsOf(value: unknown): Map<string, unknown> {
  return new Map(typeof value === 'object' && value !== null ? Object.entries(value) : []);
}

/** The value at a path of own keys. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  const step = (found: unknown, key: string) =>
    typeof found === 'object' && found !== null && Object.hasOwn(found, key) ? Reflect.get(found, key) : undefined;
  return keys.reduce(step, value);
}

export function stringAtPath(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'string' ? found : undefined;
}
