import { type Code, lineBefore, matchesIn, placeOf } from '../languages/code-text.ts';
import type { Catalog } from '../providers/catalog.ts';
import type { HostUse } from './inventory.ts';

/** A label may be computed, as in `https://${shop}.example.com`. */
const URL_START = /:\/\/(?:[^\s/"'`@]{1,200}@)?((?:[\w.-]|\$?\{[^}\n]{0,80}\}|%s){1,250})(?::\d+)?([^\s"'`]{0,40})/g;
/** `https.request({ hostname: … })` and `HTTPSConnection(…)` take a host with no scheme. */
const BARE_HOST = /(?:host(?:name)?["']?(?::| ?=) ?|Connection\()["']([a-z0-9-]+(?:\.[a-z0-9-]+)+)["']/g;
/** An address that a page links to or shows is not a call. */
const MARKUP = /\b(?:href|src|xmlns(?::\w+)?|placeholder)\s*[=:]\s*\{?["'`]?\w*$/;

const API_HOST = /(?:^|[.-])(?:apis?\d?|graphql|gql|hooks|oauth2?|ingest)[.-]|apis?\.\w+$/;
const API_PATH = /^(?:\/[\w-]+)?\/(?:api|rest|graphql|oauth2?|v\d+(?:\.\d+)?(?:beta\d*)?)(?:[/?]|$)/;
const REQUEST = /\b(?:fetch|get|post|put|patch|delete|request|urlopen)(?:Async)?\(\s*[f$]?["'`]\w*$/i;
/** Pages and files, wherever they are served. */
const FOR_READERS =
  /^(?:docs?|developers?|dev|learn|help|support|blog|wiki|console|dashboard|cdn|static|assets|fonts|schemas?)[.-]|\.readthedocs\.|\.github\.io|\/(?:docs?|documentation|reference|blog|wiki|blob|tree|schemas?)\b|\.(?:html?|md|pdf|png|jpe?g|svg|gif|webp|ico|css|js|xsd|zip|gz)\b(?!\.)/;
/** A sentence that tells a person where to go. */
const PROSE = /[a-z]{2} [a-z]+:? \(?https?$|\]\(https?$/i;

function isApiAddress(host: string, path: string, before: string): boolean {
  const hasForm = API_HOST.test(host) || API_PATH.test(path) || REQUEST.test(before);
  return hasForm && !FOR_READERS.test(host + path) && !PROSE.test(before);
}

export function hostsIn(code: Code, catalog: Catalog): HostUse[] {
  const hosts = new Map<string, HostUse>();
  for (const { 1: written = '', 2: rest, index } of [...matchesIn(code, URL_START), ...matchesIn(code, BARE_HOST)]) {
    const host = written
      .replace(/(?<=[a-z])(?:\$?\{[^}]*\}|%s)+$/i, '')
      .replace(/\$?\{[^}]*\}|%s/g, '*')
      .toLowerCase();
    const before = lineBefore(code.text, index);
    const earlier = hosts.get(host);
    if (!/[a-z0-9]/.test(host) || earlier?.provider || MARKUP.test(before)) continue;
    const owner = catalog.byHost(host);
    const path = rest?.replace(/^\/$/, '');
    const provider = !owner?.basePath || !path || path.startsWith(owner.basePath) ? owner?.id : undefined;
    const isApi = !provider && isApiAddress(host, path ?? '', before);
    if (provider || !earlier || (isApi && !earlier.isApi)) {
      hosts.set(host, { host, ...placeOf(code, index), provider, ...(isApi && { isApi }) });
    }
  }
  return [...hosts.values()];
}
