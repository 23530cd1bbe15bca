// For a provider whose signature scheme the catalog lacks, the code that checks a delivery tells how to sign one.
import type { Webhooks } from '../../schema/provider.ts';

/** As a header, as Django's `HTTP_X_SIGNATURE`, or as FastAPI's parameter. */
const HEADER = /["'`]([\w-]+)["'`]|\b(\w+)\s*:[^,\n]*\bHeader\b|headers\.(\w+)/g;

/** A wrong guess only leaves the delivery refused. */
export function schemeIn(code: string): Pick<Webhooks, 'signature' | 'headers'> | undefined {
  if (!/hmac/i.test(code)) return undefined;
  const names = [...code.matchAll(HEADER)].map((match) =>
    (match.slice(1).find(Boolean) ?? '')
      .toLowerCase()
      .replaceAll('_', '-')
      .replace(/^http-/, ''),
  );
  const times = names.filter((name) => /-timestamp$/.test(name));
  const algorithm = (['sha256', 'sha512', 'sha1'] as const).find((name) => code.includes(name)) ?? 'sha256';
  const isListed = /\bv1\b(?!\/)/.test(code) && /split\(["'],["']\)/.test(code);
  const prefix = isListed ? 't={timestamp},v1=' : (/["'`]((?:sha\d+|v\d)=)/.exec(code)?.[1] ?? '');
  const separator = /\}:\$?\{/.test(code) ? ':' : '.';
  const signs = isListed || times.length > 0 ? `{timestamp}${separator}{body}` : '{body}';
  const encoding = /digest\(["']base64|b64encode/.test(code) ? 'base64' : 'hex';
  const signatures = names.filter((name) => /signature|hmac-|-(hmac|sig)$/.test(name));
  return {
    signature: { algorithm, signs, encoding, secret: { encoding: 'text' } },
    headers: Object.fromEntries([
      ...times.map((name) => [name, '{timestamp}']),
      ...signatures.map((name) => [name, `${prefix}{signature}`]),
    ]),
  };
}
