// Finds the API versions that code asks for, in the ways that the catalog describes.

import type { FileSource } from '../checkout/files.ts';
import { type Code, escapePattern, matchesIn, placeOf } from '../languages/code-text.ts';
import { isTestFile, semanticsOf } from '../languages/languages.ts';
import { literal, member, type Node, type NodeOf } from '../languages/tree.ts';
import { moduleOf } from '../providers/package-names.ts';
import { type Constant, constantsAt } from '../scan/outline/constants.ts';
import { type Binding, finalName, keyText, type Outline, textParts } from '../scan/outline/outline.ts';
import { Outlines } from '../scan/outline/outlines.ts';
import type { ApiVersioning, Provider } from '../schema/provider.ts';
import type { ClientUse, Inventory, VersionPin } from './inventory.ts';
import { VersionForm } from './version-form.ts';

/** A file's code, and whether it imports the provider's SDK. */
export interface CodeUsing extends Code {
  importsSdk: boolean;
}

type Pins = Pick<Inventory, 'pins' | 'unpinnedClients'>;
type Call = NodeOf<'call'>;

/** A place that names a way to pin, and what it gives. */
interface Candidate extends Partial<Pick<VersionPin, 'callLine' | 'forSdk'>> {
  via: VersionPin['via'];
  offset: number;
  values: Constant[];
  /** It is a pin even if its value is no version that can be read. */
  isCertain: boolean;
}

/** The pins of one provider in a repository's code, and its clients that have none. */
export async function pinsOf(provider: Provider, files: CodeUsing[], source: FileSource): Promise<Pins> {
  const { id, apiVersion: versioning, packages } = provider;
  if (!versioning) return { pins: [], unpinnedClients: [] };
  const form = new VersionForm(versioning);
  const ownName = new RegExp(escapePattern(id.replace(/.*-/, '')), 'i');
  const mayPin = ({ text, importsSdk }: CodeUsing) =>
    (importsSdk && mayMakeClient(text, ownName)) || ((importsSdk || ownName.test(text)) && form.mayBePinnedIn(text));
  const concerned = files.filter(mayPin);
  const code = concerned.filter(({ path }) => semanticsOf(path));
  const settings = concerned.filter(({ path }) => !semanticsOf(path));
  const inSettings = settings.flatMap((file) => pinsInSettings(id, form, file));
  if (code.length === 0) return { pins: inSettings, unpinnedClients: [] };

  const modules = packages.map((sdk) => (sdk.ecosystem === 'npm' ? sdk.name : moduleOf(sdk)));
  const paths = code.map(({ path }) => path);
  const outlines = await Outlines.open(source, paths, modules);
  const subject = { id, versioning, form, ownName, modules, outlines };
  const found = code.map((file) => new FilePins(subject, file).find());
  return {
    pins: [...inSettings, ...found.flatMap(({ pins }) => pins)],
    unpinnedClients: found.flatMap(({ unpinnedClients }) => unpinnedClients),
  };
}

/** Many files import an SDK only for its types, or for calls on the module. */
function mayMakeClient(text: string, ownName: RegExp): boolean {
  if (/\bnew (?!(?:Date|Error|Map|Set|Promise|URL|Response)\()|require\(|Client\(/.test(text)) return true;
  return new RegExp(String.raw`\b${ownName.source}\(`, 'i').test(text);
}

/** In a file that is not parsed, such as one of settings, only a URL shows a version. */
function pinsInSettings(provider: string, form: VersionForm, code: Code): VersionPin[] {
  return [...(form.inPath ? matchesIn(code, form.inPath) : [])].map(({ 0: whole, 1: version = '', index }) => {
    const place = placeOf(code, index);
    const start = index + whole.indexOf(version);
    const writtenAt = { ...place, start, end: start + version.length };
    return { provider, version, writtenAt, via: 'path', forSdk: false, shared: false, ...place };
  });
}

interface Subject {
  id: string;
  versioning: ApiVersioning;
  form: VersionForm;
  /** The provider's name, as part of a variable's. */
  ownName: RegExp;
  /** What its SDKs are imported as. */
  modules: string[];
  outlines: Outlines;
}

const isWithin = (specifier: string, modules: string[] = []) =>
  modules.some(
    (name) => specifier === name || (specifier.startsWith(name) && /[/.]/.test(specifier.charAt(name.length))),
  );

/** The names that lead to an expression, as `a`, `b` and `c` do to `a.b().c`. */
function namesIn(node: Node): string[] {
  if (node.kind === 'member') return [...namesIn(node.object), keyText(node.key) ?? ''];
  if (node.kind === 'call') return namesIn(node.callee);
  if (node.kind === 'cast') return namesIn(node.value);
  return node.kind === 'name' ? [node.name] : [];
}

class FilePins {
  private readonly outline: Outline;
  /** Whether other files can use a client that is made here. */
  private readonly shared: boolean;

  constructor(
    private readonly subject: Subject,
    private readonly code: CodeUsing,
  ) {
    this.outline = subject.outlines.of(code.path);
    const exports =
      semanticsOf(code.path)?.exportsAllVariables ||
      this.outline.all('name').some(({ name }) => /^(exports|module)$/.test(name));
    this.shared = !isTestFile(code.path) && (exports || this.outline.isPartial);
  }

  find(): Pins {
    const clients = this.outline.all('call').filter((call) => this.makesClient(call));
    const written = [...this.headers(), ...this.attributes(), ...this.options(), ...this.paths()];
    const pins = written.flatMap((candidate) => this.pinOf(candidate));
    const pinsClients = () => pins.some(({ callLine, forSdk }) => forSdk && callLine === undefined);
    if (!pinsClients())
      pins.push(...clients.flatMap((call) => this.passedOptions(call)).flatMap((it) => this.pinOf(it)));
    if (pins.length === 0) pins.push(...this.unreadable().flatMap((candidate) => this.pinOf(candidate)));
    return { pins, unpinnedClients: pinsClients() ? [] : clients.map(({ start }) => this.clientAt(start)) };
  }

  private valuesOf(node: Node): Constant[] {
    return constantsAt(this.subject.outlines, this.outline, node);
  }

  private clientAt(offset: number): ClientUse {
    return { provider: this.subject.id, shared: this.shared, file: this.code.path, line: this.outline.lineAt(offset) };
  }

  private pinOf({ via, offset, values, isCertain, callLine, forSdk }: Candidate): VersionPin[] {
    // `null` leaves the choice to the SDK.
    if (values.every(({ kind }) => kind === 'nothing')) return [];
    const versions = values.flatMap((value) => this.subject.form.versionOf(value) ?? []);
    const [first] = versions;
    if (!first && !isCertain) return [];
    const isFixed = versions.length === values.length && versions.every(({ version }) => version === first?.version);
    const inRequest = via === 'header' || via === 'path';
    return [
      {
        ...this.clientAt(offset),
        ...(isFixed ? first : { version: undefined, candidates: versions }),
        via,
        callLine,
        forSdk: forSdk ?? (this.code.importsSdk || !inRequest),
        shared: this.shared && callLine === undefined,
      },
    ];
  }

  /** Properties, less those of types, which have no value. */
  private properties(): Binding[] {
    return this.outline.bindings.filter(
      ({ kind, value }) => kind === 'property' && !(value.kind === 'either' && value.parts.every(isEmpty)),
    );
  }

  private headers(): Candidate[] {
    const header = this.subject.versioning.header?.toLowerCase();
    if (!header) return [];
    const isHeader = (key: Node) =>
      (key.kind === 'literal' || key.kind === 'name') &&
      this.valuesOf(key).some((name) => name.kind === 'text' && name.text.toLowerCase() === header);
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
    const pairs = given.flatMap(({ key, value, isCertain }): Candidate[] =>
      isHeader(key) ? [{ via: 'header', offset: key.start, values: this.valuesOf(value), isCertain }] : [],
    );
    return [...pairs, ...this.inStrings('header', this.subject.form.inHeaderLine)];
  }

  private attributes(): Candidate[] {
    const { attributes = [] } = this.subject.versioning;
    return this.outline.all('assign').flatMap(({ target, value }): Candidate[] => {
      if (target.kind !== 'member' || !attributes.includes(finalName(target) ?? '') || !this.isOwn(target.object))
        return [];
      return [{ via: 'attribute', offset: target.key.start, values: this.valuesOf(value), isCertain: true }];
    });
  }

  private options(): Candidate[] {
    const { options = [], browserPackages } = this.subject.versioning;
    return this.properties().flatMap(({ target, value, call }): Candidate[] => {
      const name = keyText(target) ?? '';
      // Other SDKs have options of the same name.
      if (!options.includes(name) || !(call ? this.isOwn(call.callee) : this.code.importsSdk)) return [];
      const found = { via: 'option', offset: target.start, values: this.valuesOf(value) } as const;
      // An option with a one-word name may as well be a field of a request, or of the application's own objects.
      const isPlain = /^[a-z]+$/.test(name);
      if (!call) return isPlain ? [] : [{ ...found, isCertain: false }];
      const isDirect = [...call.args, call.keywords]
        .map((argument) => (argument?.kind === 'cast' ? argument.value : argument))
        .some((argument) => argument?.kind === 'object' && argument.properties.some(({ key }) => key === target));
      if (isPlain && !isDirect) return [];
      const isMethod = call.callee.kind === 'member' && /^[a-z_]/.test(finalName(call.callee) ?? '');
      const inBrowser =
        this.importsOf(call.callee).some(({ specifier }) => isWithin(specifier, browserPackages)) ||
        (browserPackages !== undefined && this.isGlobalClient(call.callee));
      return [
        {
          ...found,
          isCertain: !isPlain || this.makesClient(call),
          callLine: isMethod ? this.outline.lineAt(call.callee.end) : undefined,
          forSdk: !inBrowser,
        },
      ];
    });
  }

  /** Options that a client is given as one object, which is written elsewhere. */
  private passedOptions({ args, keywords }: Call): Candidate[] {
    const { options = [] } = this.subject.versioning;
    return [...args, ...(keywords ? [keywords] : [])].flatMap((argument) =>
      options.map((name): Candidate => {
        const values = this.valuesOf(member(argument, argument, literal(argument, name)));
        return { via: 'option', offset: argument.start, values, isCertain: false };
      }),
    );
  }

  private paths(): Candidate[] {
    const { pathPrefix } = this.subject.versioning;
    if (!pathPrefix) return [];
    const holes = new Set<Node>();
    for (const parts of this.outline.all('text').map(textParts)) {
      for (const [index, part] of parts.entries()) {
        const isAfterPrefix = keyText(parts[index - 1])?.endsWith(pathPrefix) && part.kind !== 'literal';
        if (isAfterPrefix && (keyText(parts[index + 1]) || '/').startsWith('/')) holes.add(part);
      }
    }
    const computed = [...holes].map((hole): Candidate => {
      const isCertain = /version/i.test(this.code.text.slice(hole.start, hole.end));
      return { via: 'path', offset: hole.start, values: this.valuesOf(hole), isCertain };
    });
    return [...this.inStrings('path', this.subject.form.inPath), ...computed];
  }

  /** Versions within longer strings. The pattern's first group is the version. */
  private inStrings(via: Candidate['via'], pattern: RegExp | undefined): Candidate[] {
    if (!pattern) return [];
    const { outline } = this;
    return outline.strings().flatMap(({ value, start: from }) =>
      Array.from(value.matchAll(pattern), ({ 0: whole, 1: text = '' }): Candidate => {
        const start = Math.max(outline.text.indexOf(whole, from), from) + whole.indexOf(text);
        const writtenAt = { file: outline.file, line: outline.lineAt(start), start, end: start + text.length };
        return { via, offset: start, values: [{ kind: 'text', text, writtenAt }], isCertain: true };
      }),
    );
  }

  /** A file that does not parse may hold a pin all the same, and then the SDK's default says nothing. */
  private unreadable(): Candidate[] {
    const offset = this.outline.isPartial ? this.code.text.search(this.subject.form.names) : -1;
    return offset < 0 ? [] : [{ via: 'option', offset, values: [{ kind: 'unknown' }], isCertain: true }];
  }

  private importsOf(node: Node) {
    return this.valuesOf(node).filter((value) => value.kind === 'imported');
  }

  /** Whether an expression is named after the provider, or begins with something of its SDK. */
  private isOwn(node: Node, depth = 0): boolean {
    const { ownName, modules } = this.subject;
    if (ownName.test(namesIn(node).join('.'))) return true;
    if (this.importsOf(node).some(({ specifier }) => isWithin(specifier, modules))) return true;
    if (node.kind === 'member') return this.isOwn(node.object, depth);
    if (node.kind === 'call') return this.isOwn(node.callee, depth);
    if (node.kind === 'cast') return this.isOwn(node.value, depth);
    return (
      node.kind === 'name' && depth < 2 && this.outline.assignedTo(node).some((value) => this.isOwn(value, depth + 1))
    );
  }

  /** As in `Acme(key)` or `window.Acme(key)`, where a script tag brought the provider's library. */
  private isGlobalClient(callee: Node): boolean {
    const root = callee.kind === 'member' ? callee.object : callee;
    const isGlobal = root.kind === 'name' && root.name !== 'this' && this.outline.assignedTo(root).length === 0;
    return isGlobal && !this.code.importsSdk && /^[A-Z]/.test(finalName(callee) ?? '');
  }

  private makesClient(call: Call): boolean {
    const { ownName, modules } = this.subject;
    if (!this.code.importsSdk) return false;
    return this.importsOf(call.callee).some(({ specifier, path }) => {
      const [name, ...deeper] = path.filter((key) => key !== 'default');
      if (!isWithin(specifier, modules) || deeper.length > 0) return false;
      if (name === undefined || name.endsWith('Client') || name.replace(ownName, '') === '') return true;
      return this.code.text.startsWith('new ', call.start) && !/Error|Exception/.test(name);
    });
  }
}

const isEmpty = (node: Node): boolean => node.kind === 'either' && node.parts.every(isEmpty);
