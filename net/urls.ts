import { unescape as percentDecode } from 'node:querystring';
import { HeadwaterError } from '../platform/errors.ts';

const SECRET_PARAMETER = /token|secret|passw|signature|credential|auth(?!or)|authoriz|key$|^(sig|jwt|code|pwd)$/i;

/** The URL as it may be recorded or logged: no user name or password, and no value of a parameter such as `token`. */
export function publicUrl(url: string | URL): string {
  if (!URL.canParse(String(url))) return String(url).replace(/[^/]*@|\?.*/gs, '');
  const shown = new URL(url);
  shown.username = '';
  shown.password = '';
  for (const name of new Set(shown.searchParams.keys())) {
    if (SECRET_PARAMETER.test(name)) shown.searchParams.set(name, 'REDACTED');
  }
  return shown.href;
}

/** An http or https URL, or undefined for anything else. */
export function webUrl(text: string | URL, base?: string | URL): URL | undefined {
  try {
    const url = new URL(text, base);
    return url.protocol === 'https:' || url.protocol === 'http:' ? url : undefined;
  } catch {
    return undefined;
  }
}

/** A setting that names a server, as a URL that ends in a slash. */
export function baseUrl(text: string, setting: string): URL {
  const url = webUrl(text.trim().replace(/\/?$/, '/'));
  if (!url) throw new HeadwaterError('input', `${setting} must be an http or https URL, not "${publicUrl(text)}".`);
  return url;
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** The header that carries a URL's user name and password, if it has them. */
export function credentialsOf({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { authorization: basicAuthorization(percentDecode(username), percentDecode(password)) };
}
