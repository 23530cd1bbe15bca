// Reads the Deprecation (RFC 9745) and Sunset (RFC 8594) response headers, and the links that explain them.

/** Response headers under lower-case names. */
export type ReceivedHeaders = Record<string, string | string[] | undefined>;

/** What a response says of its own end. */
export interface LifecycleHeaders {
  /** The header lines that say it, without the links that do not concern it. */
  lines: string[];
  deprecatedOn?: string;
  sunsetOn?: string;
  /** The address of a `successor-version` link. */
  successor?: string;
  /** The address of a `deprecation` or `sunset` link. */
  explanation?: string;
}

const LINK = /<([^<>]*)>((?:[^,"<]|"[^"]*")*)/g;
const RELATIONS = new Set(['deprecation', 'sunset', 'successor-version']);

/** Undefined when nothing is announced: a link alone only points to a policy. */
export function readLifecycle(headers: ReceivedHeaders, url: string): LifecycleHeaders | undefined {
  const first = (name: string) => [headers[name]].flat()[0]?.trim() || undefined;
  const deprecation = /^(false|\?0)$/i.test(first('deprecation') ?? '') ? undefined : first('deprecation');
  const sunset = first('sunset');
  if (!deprecation && !sunset) return undefined;

  const links = linksOf([headers.link ?? []].flat().join(','), url);
  return {
    lines: [
      ...(deprecation ? [`Deprecation: ${deprecation}`] : []),
      ...(sunset ? [`Sunset: ${sunset}`] : []),
      ...[...links].map(([relation, address]) => `Link: <${address}>; rel="${relation}"`).sort(),
    ],
    deprecatedOn: dayOf(deprecation),
    sunsetOn: dayOf(sunset),
    successor: links.get('successor-version'),
    explanation: links.get('deprecation') ?? links.get('sunset'),
  };
}

function linksOf(header: string, base: string): Map<string, string> {
  const links = new Map<string, string>();
  for (const [, address = '', parameters = ''] of header.matchAll(LINK)) {
    const [, quoted, bare] = /;\s*rel\s*=\s*(?:"([^"]*)"|([\w-]+))/i.exec(parameters) ?? [];
    for (const relation of (quoted ?? bare ?? '').toLowerCase().split(' ')) {
      if (RELATIONS.has(relation) && URL.canParse(address, base)) links.set(relation, resolve(address, base));
    }
  }
  return links;
}

/** A relative link must not inherit the source's credentials or query, which would then be published. */
function resolve(address: string, base: string): string {
  const { origin, pathname } = new URL(base);
  return new URL(address, origin + pathname).href;
}

/** `@SECONDS`, an HTTP date or an ISO date. Early drafts also allowed `true`, which names no day. */
function dayOf(value = ''): string | undefined {
  const text = value.replace(/^(?:date=)?"|"$/g, '');
  if (!/^@\d|\d{4}/.test(text)) return undefined;
  const day = new Date(text.startsWith('@') ? Number(text.slice(1)) * 1000 : text).toJSON()?.slice(0, 10);
  return /^\d{4}-/.test(day ?? '') ? day : undefined;
}
