// How one provider's API versions are spelled in code.

import { escapePattern } from '../../languages/code-text.ts';
import type { ApiVersioning } from '../../schema/provider.ts';
import type { ConstantText, WrittenAt } from './constants.ts';

export interface WrittenVersion {
  version: string;
  /** The string or the SDK's constant that gives it, which may be in another file than the pin. */
  writtenAt: WrittenAt;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

export class VersionForm {
  /** A version in a URL's path, which is the first group. */
  readonly inPath?: RegExp;
  /** The same in a header that is written as one line, as for curl. */
  readonly inHeaderLine?: RegExp;
  /** Any name by which code can pin a version. */
  readonly names: RegExp;
  readonly #whole: RegExp;
  readonly #pathHint?: RegExp;
  readonly #named?: RegExp;

  constructor(readonly versioning: ApiVersioning) {
    const { form, header, options = [], attributes = [], pathPrefix, constants } = versioning;
    const version = `${escapePattern(form).replaceAll('#', '\\d')}[\\w.-]*`;
    // Only the name of a header has no fixed case. An option is followed by its value, or stands for it in an object.
    const names = [
      ...(header ? [escapePattern(header).replace(/[a-z]/gi, (c) => `[${c.toLowerCase()}${c.toUpperCase()}]`)] : []),
      ...[...options, ...attributes].map((name) => String.raw`${escapePattern(name)}["']?\s*[:=,}]`),
      ...Object.keys(versioning.arguments ?? {}).map((name) => String.raw`${escapePattern(name)}\(`),
    ];
    this.#whole = new RegExp(`^${version}$`);
    this.names = new RegExp(`\\b(?:${names.join('|') || '(?!)'})`);
    if (header) this.inHeaderLine = new RegExp(`\\b${header}: *(${version})`, 'gi');
    if (pathPrefix) {
      this.inPath = new RegExp(`${escapePattern(pathPrefix)}(${version})(?:/|$)`, 'gm');
      this.#pathHint = new RegExp(`${escapePattern(pathPrefix)}[\\d$\{%"'\`]`);
    }
    if (constants) {
      const parts = escapePattern(constants)
        .replace('\\{month\\}', '(?<month>[a-z]+)')
        .replace('\\{year\\}', '(?<year>\\d\\d|\\d{4})');
      this.#named = new RegExp(`(?:^|\\.)${parts}$`, 'i');
    }
  }

  /** A file for which this is false need not be parsed. */
  mayBePinnedIn(text: string): boolean {
    return this.names.test(text) || this.#pathHint?.test(text) === true;
  }

  /** The version that a constant is, or that one of the SDK's own constants stands for. */
  versionOf(constant: ConstantText): WrittenVersion | undefined {
    if (constant.kind === 'text' && this.#whole.test(constant.text)) {
      return { version: constant.text, writtenAt: constant.writtenAt };
    }
    if (constant.kind !== 'imported') return undefined;
    const version = this.versionNamed(constant.path.join('.'));
    return version === undefined ? undefined : { version, writtenAt: constant.writtenAt };
  }

  /** The version that a dotted name such as `ApiVersion.July25` stands for. */
  versionNamed(name: string): string | undefined {
    const { month = '', year = '' } = this.#named?.exec(name)?.groups ?? {};
    const number = MONTHS.indexOf(month.toLowerCase()) + 1;
    return number === 0 ? undefined : `${year.padStart(4, '20')}-${String(number).padStart(2, '0')}`;
  }
}
