import { expect, test } from 'vitest';
import { createSessions } from '../../api/sessions.ts';
import { signedIn, visitor } from '../support/pages.ts';
import { ADMIN_TOKEN, testService } from '../support/service.ts';
import { draft } from '../support/specs.ts';

const linkPath = async (api) => (await api.post('/v1/sign-in-links')).body.url.replace(/^http:\/\/[^/]+/, '');
const tokenFor = async ({ admin }, scope, name = 'Ada') => (await admin.post('/v1/tokens', { name, scope })).body;

test('asks a stranger to sign in, and then shows the page that was asked for', async () => {
  const service = await testService();
  const asked = await visitor(service.url).open('/search?q=balance');
  expect(asked.text('h1')).toBe('Sign in');
  const page = await asked.press('Sign in', { token: ` ${ADMIN_TOKEN}\r\n` });
  expect(page).toMatchObject({ status: 200, path: '/search?q=balance' });
});

test.each(['//elsewhere.example', '/\\elsewhere.example', 'https://elsewhere.example', '/\t/elsewhere.example'])(
  'stays on the server when told to go on to %j',
  async (next) => {
    const asked = await visitor((await testService()).url).open(`/sign-in?next=${encodeURIComponent(next)}`);
    expect((await asked.press('Sign in', { token: ADMIN_TOKEN })).path).toBe('/');
  },
);

test('a link survives being opened, and signs in only one of those who press it', async () => {
  const service = await testService();
  const link = await linkPath(service.as((await tokenFor(service, 'reviewer')).token));
  const offers = await Promise.all([1, 2, 3].map(() => visitor(service.url).open(link)));
  const pages = await Promise.all(offers.map((offer) => offer.press('Sign in as Ada')));
  expect(pages.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
  expect(pages.find(({ status }) => status === 200).text('.member span')).toBe('Ada reviewer');
  expect((await visitor(service.url).open(link)).text()).toContain('has been used or has expired');
});

test('a link lasts ten minutes, and a session a week', async () => {
  const service = await testService();
  const [person, link] = [await signedIn(service), await linkPath(service.admin)];
  service.clock.advance(10 * 60_000);
  expect((await visitor(service.url).open(link)).status).toBe(401);
  expect((await person.open('/')).path).toBe('/');
  service.clock.advance(7 * 86_400_000);
  expect((await person.open('/')).path).toBe('/sign-in');
});

test('a session follows its token through a rename, and ends with it', async () => {
  const service = await testService();
  const { id, token } = await tokenFor(service, 'reviewer');
  const [person, link] = [await signedIn(service, token), await linkPath(service.as(token))];
  await service.admin.patch(`/v1/tokens/${id}`, { name: 'Grace' });
  expect((await person.open('/')).text('.member strong')).toBe('Grace');
  await service.admin.delete(`/v1/tokens/${id}`);
  expect((await person.open('/')).path).toBe('/sign-in');
  expect((await visitor(service.url).open(link)).status).toBe(401);
});

test('a session of the configured admin ends when that token is replaced', async () => {
  const { store } = await testService();
  const sessionsWith = (token) => createSessions({ store, admins: [{ name: 'admin', token }] });
  const session = await sessionsWith('first').startWithToken('first');
  expect(await sessionsWith('first').memberOf('session', session)).toMatchObject({ scope: 'admin' });
  expect(await sessionsWith('second').memberOf('session', session)).toBeUndefined();
  expect(await sessionsWith('first').memberOf('link', session)).toBeUndefined();
});

test('signing out ends the session on the server, which never held its secret', async () => {
  const service = await testService();
  const person = await signedIn(service);
  const [[name, secret]] = person.cookies;
  const stored = await service.database.read.select().from(service.database.tables.passes);
  expect(stored).toHaveLength(1);
  expect(JSON.stringify(stored)).not.toContain(secret);
  expect((await service.as(secret).get('/v1/sources')).status).toBe(401);
  await (await person.open('/')).press('Sign out');
  person.cookies.set(name, secret);
  expect((await person.open('/')).path).toBe('/sign-in');
});

test('only admins and reviewers sign in', async () => {
  const service = await testService();
  const form = await visitor(service.url).open('/sign-in');
  expect((await form.press('Sign in', { token: (await service.subscribe()).token })).status).toBe(403);
  expect((await form.press('Sign in', { token: (await tokenFor(service, 'enrol')).token })).status).toBe(403);
  expect((await form.press('Sign in', { token: 'mistyped' })).text('[role=alert]')).toContain('unknown');
});

test.each([
  ['without its token', { csrf: [] }, {}],
  ['with a wrong token', { csrf: 'guess' }, {}],
  ['from another port of the host', {}, { 'sec-fetch-site': 'same-site' }],
  ['from another origin', {}, { origin: 'http://elsewhere.example' }],
])('refuses a form %s', async (_, fields, headers) => {
  const service = await testService();
  const { id } = await service.add(draft());
  const page = await (await signedIn(service)).open(`/specs/${id}`);
  expect((await page.press('Promote', fields, headers)).status).toBe(403);
  expect((await service.store.specs.get(id)).status).toBe('draft');
});

test('behind HTTPS and a prefix, the cookie is secure and every address has the prefix', async () => {
  const service = await testService({ env: { HEADWATER_PUBLIC_URL: 'https://tools.example/headwater' } });
  const body = new URLSearchParams({ token: ADMIN_TOKEN });
  const { headers } = await fetch(`${service.url}/sign-in`, { method: 'POST', body, redirect: 'manual' });
  expect(headers.get('location')).toBe('/headwater/');
  expect(headers.get('set-cookie')).toMatch(/^__Host-.*HttpOnly; Secure; SameSite=Lax/);
  const page = await service.as().get('/', { cookie: headers.get('set-cookie').split(';')[0] });
  const addresses = page.body.match(/(?<=(href|src|action)=")\/[^/"]*/g);
  expect(new Set(addresses)).toEqual(new Set(['/headwater']));
  expect(page.headers.get('content-security-policy')).toContain("default-src 'none'; script-src 'self'");
});

test.each([
  ['/nowhere', 'text/html', 'text/html'],
  ['/nowhere', '*/*', 'application/problem+json'],
  ['/v1/nowhere', 'text/html', 'application/problem+json'],
])('answers %s, asked for as %s, with a 404 in %s', async (path, accept, type) => {
  const { status, headers } = await (await testService()).as().get(path, { accept });
  expect([status, headers.get('content-type')]).toEqual([404, expect.stringContaining(type)]);
});
