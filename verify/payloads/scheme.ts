// For a provider whose signature scheme the catalog lacks, the code that checks a delivery tells how to sign one.
// A wrong guess only leaves the delivery refused.
import type { Node } from '../../languages/tree.ts';
import { childNodes, finalName, keyText, type Outline, textParts } from '../../scan/outline/outline.ts';
import type { Outlines } from '../../scan/outline/outlines.ts';
import type { Webhooks } from '../../schema/provider.ts';

const TIME = /time|^ts?$/i;

const stringsIn = (code: Outline[]) => code.flatMap((outline) => outline.strings().map(({ value }) => value));

const mentions = (node: Node, name: string): boolean =>
  finalName(node) === name || childNodes(node).some((child) => mentions(child, name));

/** Headers may be named by a string, by a member of `headers`, or by a parameter that is declared a `Header`. */
function headerNames(code: Outline[]): string[] {
  const named = code.flatMap((outline) => [
    ...outline.all('member').filter(({ object }) => finalName(object) === 'headers'),
    ...outline
      .all('assign')
      .filter(({ value }) => value.kind !== 'function' && value.kind !== 'class' && mentions(value, 'Header'))
      .map(({ target }) => target),
  ]);
  return [...stringsIn(code), ...named.flatMap((node) => finalName(node) ?? [])]
    .filter((name) => /^[\w-]+$/.test(name))
    .map((name) =>
      name
        .toLowerCase()
        .replaceAll('_', '-')
        .replace(/^http-/, ''),
    );
}

/** A template of a time and then a body, such as `v0:${timestamp}:${body}`. */
function signedTemplate(code: Outline[]): string {
  const templates = code.flatMap((outline) => outline.all('text').map(textParts));
  const candidates = templates.flatMap((parts) => {
    const [time, body, other] = parts.filter((part) => keyText(part) === undefined);
    if (!time || !body || other) return [];
    const signs = parts.map((part) => keyText(part) ?? (part === time ? '{timestamp}' : '{body}')).join('');
    const isTime = TIME.test(finalName(time) ?? '');
    return /^(\w+[.:])?\{timestamp\}[.:]?\{body\}$/.test(signs) && (isTime || signs.includes(':'))
      ? { signs, isTime }
      : [];
  });
  return (candidates.find(({ isTime }) => isTime) ?? candidates[0])?.signs ?? '{timestamp}.{body}';
}

export function schemeIn(outlines: Outlines, files: string[]): Pick<Webhooks, 'signature' | 'headers'> | undefined {
  if (outlines.where(files, (text) => /hmac/i.test(text)).length === 0) return undefined;
  const code = outlines.where(files, (text) => /hmac|signature|-sig\b|[-_]timestamp/i.test(text));
  const strings = stringsIn(code);
  const nodes = code.flatMap((outline) => [...outline.all('name'), ...outline.all('member')]);
  const words = [...strings, ...nodes.flatMap((node) => finalName(node) ?? [])];
  const calls = code.flatMap((outline) => outline.all('call'));
  const isCalled = (method: string, argument: string) =>
    calls.some(({ callee, args }) => finalName(callee) === method && keyText(args[0]) === argument);

  const algorithm = (['sha256', 'sha512', 'sha1'] as const).find((name) => words.some((word) => word.includes(name)));
  // A header that lists fields, as in `t=…,v1=…`, carries the time and a signature under its version's name.
  const version = isCalled('split', ',') && words.find((word) => /^v\d=?$/.test(word))?.slice(0, 2);
  const label = strings.map((text) => /^(?:sha\d+|v\d)=/.exec(text)?.[0]).find(Boolean) ?? '';
  const prefix = version
    ? `${words.some((word) => /^ts=?$/.test(word)) && !words.some((word) => /^t=?$/.test(word)) ? 'ts' : 't'}={timestamp},${version}=`
    : label;
  const names = headerNames(code);
  const times = names.filter((name) => name.endsWith('-timestamp'));
  const signatures = names.filter((name) => /signature|hmac-|-(hmac|sig)$/.test(name));
  return {
    signature: {
      algorithm: algorithm ?? 'sha256',
      signs: version || times.length > 0 ? signedTemplate(code) : '{body}',
      encoding: isCalled('digest', 'base64') || words.includes('b64encode') ? 'base64' : 'hex',
      secret: { encoding: 'text' },
    },
    headers: Object.fromEntries([
      ...times.map((name) => [name, '{timestamp}']),
      ...signatures.map((name) => [name, `${prefix}{signature}`]),
    ]),
  };
}

/** A string with the prefix of the provider's secrets, or else one that is named as a secret. */
export function secretIn(outlines: Outlines, files: string[], prefix: string | undefined): string | undefined {
  if (prefix) {
    const strings = stringsIn(outlines.where(files, (text) => text.includes(prefix)));
    return strings.find((text) => text.startsWith(prefix) && text !== prefix && /^[\w+/=.-]+$/.test(text));
  }
  return outlines
    .where(files, (text) => /secret/i.test(text))
    .flatMap(({ bindings }) => bindings)
    .filter(({ target }) => /secret/i.test(finalName(target) ?? keyText(target) ?? ''))
    .sort((a, b) => a.kind.localeCompare(b.kind))
    .map(({ value }) => keyText(value.kind === 'cast' ? value.value : value))
    .find(Boolean);
}
