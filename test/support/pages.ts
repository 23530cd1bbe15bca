import { load } from 'cheerio/slim';
import { ADMIN_TOKEN } from './service.ts';
import { change, draft } from './specs.ts';

/** A browser with no script: it keeps cookies, follows redirects, and sends forms as they were served. */
export function visitor(url) {
  const cookies = new Map();

  async function request(path, init = {}) {
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(url + path, { ...init, redirect: 'manual', headers: { cookie, ...init.headers } });
    for (const line of response.headers.getSetCookie()) cookies.set(...line.split(';')[0].split('='));
    if (response.status === 303) return request(response.headers.get('location').split('#')[0]);
    const source = await response.text();
    const $ = load(source);
    const text = (selector = 'main') => $(selector).text().replace(/\s+/g, ' ').trim();
    const page = { path, status: response.status, headers: response.headers, source, $, text };
    return { ...page, press: (button, fields = {}, headers = {}) => press(page, button, fields, headers) };
  }

  /** Presses the first button with this text, or the one that was found on the page. */
  function press({ $, path }, name, fields, headers) {
    const button =
      typeof name === 'string'
        ? $('button')
            .filter((_, each) => $(each).text().trim() === name)
            .first()
        : name;
    if (button.length === 0) throw new Error(`${path} has no button "${name}"`);
    const form = button.closest('form');
    const body = new URLSearchParams(form.serializeArray().map(({ name, value }) => [name, value]));
    if (button.attr('name')) body.set(button.attr('name'), button.attr('value'));
    for (const [field, values] of Object.entries(fields)) {
      body.delete(field);
      for (const value of [values].flat()) body.append(field, value);
    }
    return request(form.attr('action') ?? path, { method: 'POST', body, headers });
  }

  return { open: (path) => request(path), cookies };
}

export async function signedIn({ url }, token = ADMIN_TOKEN) {
  const person = visitor(url);
  await (await person.open('/sign-in')).press('Sign in', { token });
  return person;
}

/** One release from a package and its notes. The notes tell of `balance` and of a new `limit`, and not of `owner_id`. */
export async function addRelease(service) {
  const notes = '## 2.0.0\n\n- Remove `balance` from `Account`\n- Add `limit` to `Account`\n';
  const sha256 = await service.artifacts.put(Buffer.from(notes));
  const told = (line) => ({
    evidence: [{ sha256, pointer: `line:${line}`, quote: notes.split('\n')[line - 1].slice(2) }],
  });
  const artifacts = [{ sha256, url: 'https://acme.example/changelog', capturedAt: '2025-01-01T00:00:00.000Z' }];
  const changes = [change('balance', told(3)), change('limit', { ...told(4), action: 'added', severity: 'info' })];
  return {
    sdk: await service.add(draft({ changes: [change('balance'), change('owner_id')] })),
    notes: await service.add(draft({ kind: 'notes', from: null, artifacts, changes })),
  };
}
