// Finds the API versions that code asks for, in the ways that the catalog describes.

import { type Code, callAround, escapePattern, lineBefore, matchesIn, placeOf } from '../languages/code-text.ts';
import { isTestFile, semanticsOf } from '../languages/languages.ts';
import type { ApiVersioning } from '../schema/provider.ts';
import type { ClientUse, Inventory, VersionPin } from './inventory.ts';

/** A file's code, and where it imports the provider's SDK. */
export interface CodeUsing extends Code {
  importedAt: number[];
}

interface Studied extends CodeUsing {
  /** The words of the statements that import the SDK, among which are the names that they bind. */
  bindings: Set<string>;
  /** Whether other files can use a client that is made here. */
  shared: boolean;
  /** The versions of those of its constants that have been looked up. */
  constants: Map<string, string | undefined>;
}

const VALUE = String.raw`[ \t]*(?:\n[ \t]*)?([^,;\n})]*)`;
/** These leave the choice to the SDK, or are a type and no value. */
const NO_VALUE = /^(?:null|undefined|None|string|str|Optional\[.*)?(?:\s+(?:as|\||=|\/\/|#).*)?$/;
const CONSTANT = /^\$?\{?(?:\w+\.)*(\w+)\}?(?: as .*)?$/;

/** The pins of one provider in a repository's code, and its clients that have none. */
export function pinsOf(
  provider: string,
  versioning: ApiVersioning,
  files: CodeUsing[],
): Pick<Inventory, 'pins' | 'unpinnedClients'> {
  const finder = new PinFinder(provider, versioning, files);
  const concerned = files.filter((code) => finder.concerns(code)).map(study);
  const found = concerned.map((code) => ({ code, pins: finder.pinsIn(code) }));
  const unpinned = found.filter(({ pins }) => pins.every(({ callLine }) => callLine !== undefined));
  return {
    pins: found.flatMap(({ pins }) => pins),
    unpinnedClients: unpinned.flatMap(({ code }) => finder.clientsIn(code)),
  };
}

class PinFinder {
  private readonly ways: [VersionPin['via'], RegExp][] = [];
  private readonly ownName: RegExp;
  private readonly literal: RegExp;
  private readonly constants = new Map<string, string | undefined>();

  constructor(
    private readonly provider: string,
    { form, header, options, attributes, pathPrefix }: ApiVersioning,
    private readonly files: Code[],
  ) {
    const version = `${escapePattern(form).replaceAll('#', '\\d')}[\\w.-]*`;
    const anyOf = (names: string[]) => `(?:${names.map(escapePattern).join('|')})`;
    const add = (via: VersionPin['via'], pattern: string, flags = 'g') =>
      this.ways.push([via, new RegExp(pattern, flags)]);
    if (header) add('header', String.raw`\b${header}(?:["']\]?\s*[:=,]|\s*[:=])${VALUE}`, 'gi');
    if (attributes) add('attribute', String.raw`\.${anyOf(attributes)}\s*=(?!=)${VALUE}`);
    // The second form is JavaScript's shorthand, where the option's name is also its value.
    if (options)
      add(
        'option',
        String.raw`(?<![.\w])(?:${anyOf(options)}(?:["']?\s*:|=(?!=))${VALUE}|(?<=[{,]\s{0,80})(${anyOf(options)})(?=\s*[,}]))`,
      );
    if (pathPrefix)
      add('path', String.raw`${escapePattern(pathPrefix)}(${version}|\$?\{[^}\n]{0,80}version\w*\})/`, 'gi');
    this.ownName = new RegExp(escapePattern(provider.replace(/.*-/, '')), 'i');
    this.literal = new RegExp(`^["'\`]?(${version})(?:["'\`](?:\\s+(?:as|satisfies|//|#).*)?)?$`);
  }

  concerns(code: CodeUsing): boolean {
    return code.importedAt.length > 0 || this.ownName.test(code.text);
  }

  pinsIn(code: Studied): VersionPin[] {
    return this.ways.flatMap(([via, pattern]) =>
      [...matchesIn(code, pattern)].flatMap((match) => this.pinAt(code, via, match) ?? []),
    );
  }

  clientsIn(code: Studied): ClientUse[] {
    const made = [...matchesIn(code, /\bnew ([\w$]+)\(/g)].filter(([, name = '']) => code.bindings.has(name));
    return made.map(({ index }) => ({ provider: this.provider, shared: code.shared, ...placeOf(code, index) }));
  }

  private pinAt(code: Studied, via: VersionPin['via'], match: RegExpExecArray): VersionPin | undefined {
    const value = (match[1] ?? match[2] ?? '').trim();
    if (NO_VALUE.test(value)) return undefined;
    const version = this.literal.exec(value)?.[1] ?? this.constantValue(value, code);
    const importsSdk = code.importedAt.length > 0;
    const call = via === 'option' ? callAround(code.text, match.index) : undefined;
    const isOwn = (name: string) => this.ownName.test(name) || code.bindings.has(name.replace(/\..*/, ''));
    // Other SDKs have options of the same name, and a header may be named by an ordinary word.
    const belongs = {
      option: () => (call ? isOwn(call.callee) : version !== undefined && importsSdk),
      attribute: () => isOwn(/[\w$.]*$/.exec(lineBefore(code.text, match.index))?.[0] ?? ''),
      header: () => version !== undefined || /^\w+-/.test(match[0]),
      path: () => true,
    };
    if (!belongs[via]()) return undefined;
    const callLine = call && /\.[a-z_]\w*$/.test(call.callee) ? placeOf(code, call.index).line : undefined;
    const inRequest = via === 'header' || via === 'path';
    return {
      provider: this.provider,
      version,
      via,
      callLine,
      forSdk: importsSdk || !inRequest,
      shared: code.shared && callLine === undefined,
      ...placeOf(code, match.index),
    };
  }

  /** A constant of the same file, or else an upper-case one that has one value in the whole repository. */
  private constantValue(value: string, code: Studied): string | undefined {
    const name = CONSTANT.exec(value)?.[1];
    if (!name || /\benv/.test(value)) return undefined;
    if (!code.constants.has(name)) code.constants.set(name, this.soleValue(name, [code]));
    const local = code.constants.get(name);
    if (local || /[a-z]/.test(name)) return local;
    if (!this.constants.has(name)) {
      const candidates = this.files.filter(
        ({ path, text, language }) => language && text.includes(name) && !isTestFile(path),
      );
      this.constants.set(name, this.soleValue(name, candidates));
    }
    return this.constants.get(name);
  }

  private soleValue(name: string, files: Code[]): string | undefined {
    const assignment = new RegExp(String.raw`(?<![\w.])${name}(?:: ?[\w.]+)? = ?${VALUE}`, 'g');
    const written = files.flatMap((code) => Array.from(matchesIn(code, assignment), ([, value = '']) => value.trim()));
    const values = new Set(written.map((value) => this.literal.exec(value)?.[1]));
    return values.size === 1 ? [...values][0] : undefined;
  }
}

function study(code: CodeUsing): Studied {
  const { path, text, importedAt } = code;
  const statementAt = (index: number) =>
    semanticsOf(path)?.exportsAllVariables ? text.slice(index, text.indexOf('\n', index)) : lineBefore(text, index);
  return {
    ...code,
    bindings: new Set(importedAt.flatMap((index) => statementAt(index).match(/[\w$]+/g) ?? [])),
    shared: !isTestFile(path) && (semanticsOf(path)?.exportsAllVariables || /\bexports?\b/.test(text)),
    constants: new Map(),
  };
}
