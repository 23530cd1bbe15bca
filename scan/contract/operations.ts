// Matches the URLs that code builds to a spec's operations.
import { matchesHost } from '../../providers/host-patterns.ts';
import type { Change } from '../../schema/changespec.ts';
import { folded } from '../../text/names.ts';
import type { Api } from './api.ts';

const URL_PARTS = /^(?:(?:https?:)?\/\/([^/?#]*)|(\{\})(?=\/)|\{\}(?=\w))([^?#]*)/;
const ADDRESS_SETTING = /\b[A-Z][A-Z\d_]*_(?:URL|HOST|BASE|ENDPOINT)\b/g;
const GENERIC_SETTING = /^(api|base|url|host|endpoint)*$|proxy|gateway|sandbox|mock|test/;
const OWN_ADDRESS = /^(?:[A-Z]+_)?(?:PUBLIC_)?(?:APP|SITE|FRONTEND|WEBAPP)_(?:BASE_)?(?:URL|HOST|ORIGIN)$/;
const isParameter = (segment: string) => segment.includes('{');
const segmentsOf = (path: string) => path.split('/').filter(Boolean);

export class Operations {
  /** `*` stands for any subdomain. */
  readonly hosts: string[];
  /** The spec or the catalog says where the API is. */
  readonly isHosted: boolean;
  readonly #bases: string[];
  readonly #matches = new Map<string, string | undefined>();
  #templates?: { key: string; method: string; segments: string[] }[];

  constructor(private readonly api: Api) {
    const servers = (api.spec.appliesTo?.servers ?? []).map(
      (server) => /^(?:\w+:\/\/([^/]*))?(.*)$/.exec(server) ?? [],
    );
    const named = servers.flatMap(([, host]) => host?.replace(/:\d+$/, '').replace(/^.*\}/, '*') ?? []);
    // A document that is served by its users names no host of the provider's.
    this.hosts = [
      ...new Set([...(api.provider?.hosts ?? []), ...named.filter((host) => host !== '*' && host !== 'localhost')]),
    ];
    this.isHosted = this.hosts.length > 0;
    this.#bases = [...servers.map(([, , path = '']) => path), api.provider?.basePath ?? ''].map((path) =>
      segmentsOf(path).join('/'),
    );
  }

  /** Where nothing names a host, those in the code that are named after the provider are taken for its own. */
  learnHosts(text: string): void {
    for (const [, host = ''] of text.matchAll(/https?:\/\/(?!www\.|docs?\.|developers?\.)([\w.-]+)/g)) {
      const isNamesake = host.split('.').some((label) => this.api.names.includes(folded(label)));
      if (isNamesake && !this.hosts.includes(host)) this.hosts.push(host);
    }
  }

  /** A quick look for any of the hosts in a text. */
  isHostIn(text: string): boolean {
    return this.hosts.some((host) => host.split('*').every((part) => text.includes(part)));
  }

  isHostOf(url: string): boolean {
    const host = URL_PARTS.exec(url)?.[1]?.replace(/(:\d+)?(\{\})*$/, '');
    return host !== undefined && this.hosts.some((known) => matchesHost(known, host));
  }

  /** Whether the URL is the provider's, though its host comes from a setting: by the file's words and the path. */
  mayServe(url: string, text: string, settings: readonly string[]): boolean {
    if (this.isHosted && settings.every((name) => this.#isAnothers(name, text))) return false;
    const [, host, , path = ''] = URL_PARTS.exec(url) ?? [];
    const isForeign = this.isHosted || (this.hosts.length > 0 && /\.[a-z]/.test(host ?? ''));
    if (host !== undefined && !host.includes('{}') && isForeign) return false;
    const fits = this.#all().some(({ segments }) => this.#fits(segments, segmentsOf(path)));
    return fits && (!this.isHosted || this.api.names.some((name) => text.toLowerCase().includes(name)));
  }

  /** The operation's key in the graph. Of several that fit, the one with the fewest parameters. */
  find(method: string, url: string): string | undefined {
    const key = `${method} ${url}`;
    if (!this.#matches.has(key)) {
      const segments = segmentsOf(URL_PARTS.exec(url)?.[3] ?? url);
      const fitting = this.#all().filter(
        (template) => template.method === method && this.#fits(template.segments, segments),
      );
      const literals = (template: { segments: string[] }) =>
        template.segments.filter((part) => !isParameter(part)).length;
      this.#matches.set(key, fitting.sort((a, b) => literals(b) - literals(a))[0]?.key);
    }
    return this.#matches.get(key);
  }

  /** Whether a URL is already at an operation's new path, whose version would otherwise pass for a base. */
  isAtNewPath({ target, replacement }: Change, url: string): boolean {
    const path = replacement?.path.split(' ')[1];
    return (
      path !== undefined &&
      path.length > (target.path?.length ?? 0) &&
      this.#fits(segmentsOf(path), segmentsOf(URL_PARTS.exec(url)?.[3] ?? url))
    );
  }

  /** How the paths begin, up to their first parameter. */
  stems(): string[] {
    return [...new Set(this.#all().map(({ key }) => /\/[^{]*/.exec(key)?.[0].replace(/\/$/, '') ?? ''))].filter(
      (stem) => stem.length > 4,
    );
  }

  /** A setting is another service's if it is the application's own address, or the file has the provider's beside it. */
  #isAnothers(setting: string, text: string): boolean {
    const isNamesake = (name: string) => this.api.names.some((provider) => folded(name).includes(provider));
    if (isNamesake(setting) || GENERIC_SETTING.test(folded(setting))) return false;
    return OWN_ADDRESS.test(setting) || (text.match(ADDRESS_SETTING) ?? []).some(isNamesake);
  }

  #all() {
    this.#templates ??= Object.keys(this.api.graph.operations).map((key) => {
      const [method = '', path = ''] = key.split(' ');
      return { key, method, segments: segmentsOf(path) };
    });
    return this.#templates;
  }

  #fits(template: string[], url: string[]): boolean {
    const extra = url.length - template.length;
    if (extra < 0 || template.length === 0) return false;
    const before = url.slice(0, extra);
    const isBase =
      this.#bases.includes(before.join('/')) ||
      before.every((segment) => /^(v\d[\w.]*|api|rest|\{\}|[\d.-]+)$/.test(segment));
    // A hole at the end of a segment is usually the query string.
    return (
      isBase &&
      template.every(
        (segment, index) => isParameter(segment) || url[extra + index]?.replace(/(?<=.)\{\}$/, '') === segment,
      )
    );
  }
}
