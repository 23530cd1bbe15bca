import { type Code, lineBefore, matchesIn, placeOf } from '../languages/code-text.ts';
import type { Catalog } from '../providers/catalog.ts';
import type { HostUse } from './inventory.ts';

/** A label may be computed, as in `https://${shop}.example.com`. */
const URL_START = /:\/\/(?:[^\s/"'`@]{1,200}@)?((?:[\w.-]|\$?\{[^}\n]{0,80}\}|%s){1,250})(?::\d+)?([^\s"'`]{0,40})/g;
/** `https.request({ hostname: … })` and `HTTPSConnection(…)` take a host with no scheme. */
const BARE_HOST = /(?:host(?:name)?["']?(?::| ?=) ?|Connection\()["']([a-z0-9-]+(?:\.[a-z0-9-]+)+)["']/g;
/** An address that a page links to or shows is not a call. */
const MARKUP = /\b(?:href|src|xmlns(?::\w+)?|placeholder)\s*[=:]\s*\{?["'`]?\w*$/;

export function hostsIn(code: Code, catalog: Catalog): HostUse[] {
  const hosts = new Map<string, HostUse>();
  for (const { 1: written = '', 2: rest, index } of [...matchesIn(code, URL_START), ...matchesIn(code, BARE_HOST)]) {
    const host = written
      .replace(/(?<=[a-z])(?:\$?\{[^}]*\}|%s)+$/i, '')
      .replace(/\$?\{[^}]*\}|%s/g, '*')
      .toLowerCase();
    if (!/[a-z0-9]/.test(host) || hosts.get(host)?.provider || MARKUP.test(lineBefore(code.text, index))) continue;
    const owner = catalog.byHost(host);
    const path = rest?.replace(/^\/$/, '');
    const provider = !owner?.basePath || !path || path.startsWith(owner.basePath) ? owner?.id : undefined;
    if (provider || !hosts.has(host)) hosts.set(host, { host, ...placeOf(code, index), provider });
  }
  return [...hosts.values()];
}
