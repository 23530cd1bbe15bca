// Whether something that code writes out is meant for the provider, or for another vendor that takes the same string.
// The nearest sign decides: a prefix or a host, the names around it, the file, and last the repository.
import { posix } from 'node:path';
import { escapePattern } from '../../../languages/code-text.ts';
import { providerSign } from '../../../languages/unparsed-code.ts';
import { GATEWAY_PREFIX, NEUTRAL_PREFIX, PREFIX_NAMES, VENDORS, type Vendor } from '../../../libraries/vendors.ts';
import type { Catalog } from '../../../providers/catalog.ts';
import { folded, wordsOf } from '../../../text/names.ts';
import type { Api } from '../../contract/api.ts';
import { headingsAbove, recordAround } from './holders.ts';
import type { CodeMention } from './roles.ts';
import type { SearchedFile } from './searched-files.ts';

export type Addressed = 'provider' | 'another' | 'unclear';

const URL_HOST = /\b[a-z]+:\/\/((?:[\w.-]|[$#]?\{[^}]*\}|%s)+)/i;
const IMPORT_LINE = /^\s*(?:import|from|use|using|require)\b.*|.*\brequire\(.*/gm;
const VENDOR_SETTING = /(?:provider|vendor|platform|service|type|base|url|endpoint)\w*["']?\s*(?:=>|[:=]).*/gi;

/** A model's id, as in `acme-2`, is no sign of whom it is sent to. */
const signOf = (names: string[], hosts: string[] = []) =>
  new RegExp(`(?:${providerSign(names, hosts).source})(?!-\\d)`);

export class Addressee {
  /** Matches the provider's names and hosts. */
  readonly sign: RegExp;
  readonly vendor: Vendor;
  readonly #hosts: RegExp;
  readonly #rivalSigns = new Map<string, RegExp>();
  readonly #known = new Map<string, boolean>();

  constructor(
    api: Api,
    readonly files: readonly SearchedFile[],
    private readonly catalog: Catalog,
  ) {
    const { provider, spec, operations } = api;
    const id = provider?.id ?? spec.provider;
    const names = [...new Set([id, spec.provider, ...(provider?.settingPrefixes ?? [])])];
    this.vendor = VENDORS.find((vendor) => vendor.id === id) ?? { id, names };
    // An SDK may have a name of its own. That of a host is often its maker's, or a whole cloud's.
    const sdks = this.vendor.hosts ? [] : (provider?.packages ?? []).filter(({ name }) => /^[a-z]{6,}$/i.test(name));
    this.sign = signOf([...new Set([...this.vendor.names, ...sdks.map(({ name }) => name)])], operations.hosts);
    const hosts = operations.hosts.map((host) => escapePattern(host).replaceAll('\\*', '.*'));
    this.#hosts = new RegExp(`^(?:${hosts.join('|') || `.*(?:${this.sign.source}).*`})$`);
  }

  isShownIn(file: SearchedFile): boolean {
    return this.#remember(`own ${file.path}`, () => this.sign.test(file.path) || shows(file, this.sign));
  }

  /** Whether a statement that names the provider imports a class of this name. */
  isImportedIn({ code }: SearchedFile, name: string): boolean {
    const isImport = (line: string) => this.sign.test(line) && line.split(/\W+/).includes(name);
    return /^[A-Z]/.test(name) && (code.match(IMPORT_LINE) ?? []).some(isImport);
  }

  isShownAnywhere(): boolean {
    return this.#remember('own', () => this.files.some((file) => this.isShownIn(file)));
  }

  /** Whether a name such as `OTHER_API_URL` has another provider's in it, and not this one's. */
  namesAnotherService(name: string): boolean {
    const isService = (word: string) => this.catalog.byId(word) ?? VENDORS.find(({ names }) => names.includes(word));
    const words = wordsOf(name).flatMap((word, at, all) => [word, word + (all[at + 1] ?? '')]);
    return !this.sign.test(name) && words.some((word) => word.length > 1 && isService(word));
  }

  /** By the host of a URL. Undefined where the text has none, or it is computed. */
  ofUrl(text: string): Addressed | undefined {
    const host = URL_HOST.exec(text)?.[1];
    if (host === undefined) return undefined;
    const fixed = host.replace(/[$#]?\{[^}]*\}|%s/g, '*').replace(/(?<=[a-z])\*+$/, '');
    if (this.#hosts.test(fixed)) return 'provider';
    return /\.[a-z]+$|^localhost$/i.test(fixed) ? 'another' : undefined;
  }

  /** `prefix` and `suffix` are what the same word has around the id, as `acme/` is in `acme/atlas-2`. */
  ofValue(mention: CodeMention, id: string, prefix: string, suffix: string): Addressed {
    const rivals = this.#rivalsFor(id);
    const byForm = VENDORS.find(({ idForm }) => idForm?.test(prefix + id + suffix));
    if (byForm) return byForm === this.vendor ? 'provider' : 'another';
    return this.#byPrefix(prefix, rivals) ?? this.#byNames(mention, rivals) ?? this.#byFiles(mention.file, id, rivals);
  }

  /** The names around a mention, nearest first: its holders, the settings beside it, and the blocks that it is in. */
  namesAround({ file, first, holders }: CodeMention): string[] {
    const beside = recordAround(file, first).match(VENDOR_SETTING) ?? [];
    const [inner = '', ...outer] = holders.map(({ name }) => name);
    return [inner, beside.join(' '), ...outer, ...headingsAbove(file, first.start), posix.basename(file.path)];
  }

  /** Matches the other vendors that take this id. */
  #rivalsFor(id: string): RegExp {
    const { vendor } = this;
    const maker = VENDORS.find(({ makes }) => makes?.test(id)) ?? (vendor.makes && vendor);
    const key = maker?.id ?? '';
    let sign = this.#rivalSigns.get(key);
    if (!sign) {
      const isHosted = (makers: string[] = []) =>
        makers.includes(key) || (makers.includes('open') && (maker ? maker.hasOpenModels : vendor.hosts !== undefined));
      const rivals = VENDORS.filter((other) => other !== vendor && (other === maker || isHosted(other.hosts)));
      sign = rivals.length > 0 ? signOf(rivals.flatMap(({ names }) => names)) : /(?!)/;
      this.#rivalSigns.set(key, sign);
    }
    return sign;
  }

  #byPrefix(prefix: string, rivals: RegExp): Addressed | undefined {
    const parts = prefix.split(/[/:.@]/).filter((part) => part && !NEUTRAL_PREFIX.test(part));
    const [first, ...rest] = parts.filter((part) => !GATEWAY_PREFIX.test(part));
    if (first === undefined) return undefined;
    const isOwn =
      PREFIX_NAMES[first] === this.vendor.id || this.vendor.names.some((name) => folded(first).includes(folded(name)));
    if (isOwn && (this.vendor.hosts || !rivals.test(first))) return 'provider';
    // A host is often reached with the client of a maker, whose name is then the prefix.
    const isProtocol = this.vendor.hosts && rest.length === 0 && VENDORS.some(({ id, makes }) => makes && id === first);
    return isProtocol && !rivals.test(first) ? undefined : 'another';
  }

  #byNames(mention: CodeMention, rivals: RegExp): Addressed | undefined {
    const names = this.namesAround(mention);
    const isHost = this.vendor.hosts !== undefined;
    const nearest = names.find((name) => this.sign.test(name) || rivals.test(name));
    if (nearest === undefined) return undefined;
    // `HostedAcme` names a host and the maker, and goes to the host.
    if (isHost) return this.sign.test(nearest) ? 'provider' : 'another';
    return rivals.test(nearest) ? 'another' : this.#isHostedOnly(mention.file, rivals) ? 'another' : 'provider';
  }

  /** Whether the file has the maker's name only in its imports, and in names that are a host's too. */
  #isHostedOnly(file: SearchedFile, rivals: RegExp): boolean {
    return this.#remember(`hosted ${rivals.source} ${file.path}`, () => {
      if (this.vendor.hosts || !this.isShownIn(file) || !shows(file, rivals)) return false;
      const words = file.code.replace(IMPORT_LINE, '').match(/[\w.-]+/g) ?? [];
      const own = words.filter((word) => this.sign.test(word));
      return own.length > 0 && own.every((word) => rivals.test(word));
    });
  }

  #byFiles(file: SearchedFile, id: string, rivals: RegExp): Addressed {
    const isOwn = (each: SearchedFile) => this.isShownIn(each) && !this.#isHostedOnly(each, rivals);
    const folder = posix.basename(posix.dirname(file.path));
    if (isOwn(file)) return !this.vendor.hosts && rivals.test(folder) && shows(file, rivals) ? 'another' : 'provider';
    if (this.#isHostedOnly(file, rivals) || rivals.test(file.path) || this.#isNamedAfterAnother(file)) return 'another';
    const isUsed = this.#remember(`used ${rivals.source}`, () => this.files.some(isOwn));
    const showsRival = (each: SearchedFile) =>
      this.#remember(`${rivals.source} ${each.path}`, () => shows(each, rivals));
    if (showsRival(file)) return isUsed ? 'unclear' : 'another';
    const hasRival = this.#remember(`rival ${rivals.source}`, () => this.files.some(showsRival));
    if (this.vendor.hosts) return isUsed ? (hasRival ? 'unclear' : 'provider') : 'another';
    if (isUsed) return 'provider';
    if (this.vendor.makes?.test(id)) return this.isShownAnywhere() ? 'another' : 'provider';
    return hasRival ? 'another' : 'unclear';
  }

  /** Whether the file is in the adapter for some other service: a folder named after a host that its code calls. */
  #isNamedAfterAnother({ path }: SearchedFile): boolean {
    const folder = posix.dirname(path);
    const name = posix.basename(folder);
    return this.#remember(`folder ${folder}`, () => {
      const siblings = this.files.filter((file) => posix.dirname(file.path) === folder);
      const host = new RegExp(String.raw`://(?:[\w-]+\.)*${escapePattern(name)}\.[a-z]+[/"'\x60]`, 'i');
      return siblings.some((file) => shows(file, host)) && !siblings.some((file) => this.isShownIn(file));
    });
  }

  #remember(question: string, answer: () => boolean): boolean {
    const known = this.#known.get(question) ?? answer();
    this.#known.set(question, known);
    return known;
  }
}

/** Whether the file matches outside its comments. */
export function shows(file: SearchedFile, pattern: RegExp): boolean {
  return pattern.test(file.text) && pattern.test(file.code);
}
