// The places in one file that may pin an API version: a header, an attribute, an option or a URL's path.

import type { Node, NodeOf } from '../languages/tree.ts';
import { type ConstantText, constantsAt, localConstantsAt, propertyConstantsAt } from '../scan/outline/constants.ts';
import { type Binding, finalName, keyText, type Outline, textParts } from '../scan/outline/outline.ts';
import type { Outlines } from '../scan/outline/outlines.ts';
import type { VersionForm } from '../scan/outline/version-form.ts';
import type { VersionPin } from './inventory.ts';
import type { SdkExpressions } from './sdk-expressions.ts';

/** A place that names a way to pin, and what it gives. */
export interface PossiblePin extends Partial<Pick<VersionPin, 'callLine' | 'forSdk'>> {
  via: VersionPin['via'];
  offset: number;
  values: ConstantText[];
  /** It is a pin even if its value is no version that can be read. */
  isCertain: boolean;
}

const isEmpty = (node: Node): boolean => node.kind === 'either' && node.parts.every(isEmpty);

export class PinPlaces {
  constructor(
    private readonly form: VersionForm,
    private readonly sdk: SdkExpressions,
    private readonly outlines: Outlines,
    private readonly outline: Outline,
  ) {}

  written(): PossiblePin[] {
    return [...this.headers(), ...this.attributes(), ...this.options(), ...this.arguments(), ...this.paths()];
  }

  private valuesOf(node: Node): ConstantText[] {
    return constantsAt(this.outlines, this.outline, node);
  }

  /** Properties, less those of types, which have no value. */
  private properties(): Binding[] {
    return this.outline.bindings.filter(({ kind, value }) => kind === 'property' && !isEmpty(value));
  }

  private headers(): PossiblePin[] {
    const header = this.form.versioning.header?.toLowerCase();
    if (!header) return [];
    const isHeader = (key: Node) =>
      key.kind === 'name'
        ? localConstantsAt(this.outlines, this.outline, key).some(
            (name) => name.kind === 'text' && name.text.toLowerCase() === header,
          )
        : keyText(key)?.toLowerCase() === header;
    // A header may be named by an ordinary word.
    const isCertain = header.includes('-');
    const given = [
      ...this.properties().map(({ target, value }) => ({ key: target, value, isCertain })),
      ...this.outline
        .all('assign')
        .flatMap(({ target, value }) => (target.kind === 'member' ? { key: target.key, value, isCertain } : [])),
      ...this.outline.all('call').flatMap(({ callee, args: [key, value] }) => {
        const sets = /set|append|add|put|header/i.test(finalName(callee) ?? '');
        return sets && key && value ? { key, value, isCertain } : [];
      }),
      ...this.outline
        .all('list')
        .flatMap(({ items: [key, value] }) => (key && value ? { key, value, isCertain: false } : [])),
    ];
    const pairs = given.flatMap(({ key, value, isCertain }): PossiblePin[] =>
      isHeader(key) ? [{ via: 'header', offset: key.start, values: this.valuesOf(value), isCertain }] : [],
    );
    return [...pairs, ...this.inStrings('header', this.form.inHeaderLine)];
  }

  private attributes(): PossiblePin[] {
    const { attributes = [] } = this.form.versioning;
    return this.outline.all('assign').flatMap(({ target, value }): PossiblePin[] => {
      if (target.kind !== 'member' || !attributes.includes(finalName(target) ?? '') || !this.sdk.isOwn(target.object))
        return [];
      return [{ via: 'attribute', offset: target.key.start, values: this.valuesOf(value), isCertain: true }];
    });
  }

  private options(): PossiblePin[] {
    const { options = [] } = this.form.versioning;
    return this.properties().flatMap(({ target, value, call }): PossiblePin[] => {
      const name = keyText(target) ?? '';
      // Other SDKs have options of the same name.
      if (!options.includes(name) || !(call ? this.sdk.isOwn(call.callee) : this.sdk.importsSdk)) return [];
      const found = { via: 'option', offset: target.start, values: this.valuesOf(value) } as const;
      // An option with a one-word name may as well be a field of a request, or of the application's own objects.
      const isPlain = /^[a-z]+$/.test(name);
      if (!call) return isPlain ? [] : [{ ...found, isCertain: false }];
      const isDirect = [...call.args, call.keywords]
        .map((argument) => (argument?.kind === 'cast' ? argument.value : argument))
        .some((argument) => argument?.kind === 'object' && argument.properties.some(({ key }) => key === target));
      if (isPlain && !isDirect) return [];
      const isMethod = call.callee.kind === 'member' && /^[a-z_]/.test(finalName(call.callee) ?? '');
      return [
        {
          ...found,
          isCertain: !isPlain || this.sdk.makesClient(call),
          callLine: isMethod ? this.outline.lineAt(call.callee.end) : undefined,
          forSdk: !this.sdk.isForBrowser(call.callee),
        },
      ];
    });
  }

  private arguments(): PossiblePin[] {
    const positions = new Map(Object.entries(this.form.versioning.arguments ?? {}));
    if (positions.size === 0 || !this.sdk.importsSdk) return [];
    return this.outline.all('call').flatMap(({ callee, args }): PossiblePin[] => {
      const position = positions.get(this.sdk.pathOf(callee) ?? '');
      const given = position && args[position - 1];
      return given ? [{ via: 'option', offset: given.start, values: this.valuesOf(given), isCertain: true }] : [];
    });
  }

  /** Options that a client is given as one object, which is written elsewhere. */
  passedOptions({ args, keywords }: NodeOf<'call'>): PossiblePin[] {
    const { options = [] } = this.form.versioning;
    return [...args, ...(keywords ? [keywords] : [])].flatMap((argument) =>
      options.map((name): PossiblePin => {
        const values = propertyConstantsAt(this.outlines, this.outline, argument, name);
        return { via: 'option', offset: argument.start, values, isCertain: true };
      }),
    );
  }

  private paths(): PossiblePin[] {
    const { pathPrefix } = this.form.versioning;
    if (!pathPrefix) return [];
    const holes = new Set<Node>();
    for (const parts of this.outline.all('text').map(textParts)) {
      for (const [index, part] of parts.entries()) {
        const isAfterPrefix = keyText(parts[index - 1])?.endsWith(pathPrefix) && part.kind !== 'literal';
        if (isAfterPrefix && (keyText(parts[index + 1]) || '/').startsWith('/')) holes.add(part);
      }
    }
    const computed = [...holes].map((hole): PossiblePin => {
      const isCertain = /version/i.test(this.outline.text.slice(hole.start, hole.end));
      return { via: 'path', offset: hole.start, values: this.valuesOf(hole), isCertain };
    });
    return [...this.inStrings('path', this.form.inPath), ...computed];
  }

  /** Versions within longer strings. The pattern's first group is the version. */
  private inStrings(via: PossiblePin['via'], pattern: RegExp | undefined): PossiblePin[] {
    if (!pattern) return [];
    const { outline } = this;
    return outline.strings().flatMap(({ value, start: from }) =>
      Array.from(value.matchAll(pattern), ({ 0: whole, 1: text = '' }): PossiblePin => {
        const start = Math.max(outline.text.indexOf(whole, from), from) + whole.indexOf(text);
        const writtenAt = { file: outline.file, line: outline.lineAt(start), start, end: start + text.length };
        return { via, offset: start, values: [{ kind: 'text', text, writtenAt }], isCertain: true };
      }),
    );
  }

  /** A file that does not parse may hold a pin all the same, and then the SDK's default says nothing. */
  unreadable(): PossiblePin[] {
    const offset = this.outline.isPartial ? this.outline.text.search(this.form.names) : -1;
    return offset < 0 ? [] : [{ via: 'option', offset, values: [{ kind: 'unknown' }], isCertain: true }];
  }
}
