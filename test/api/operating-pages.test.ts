import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { shortenPolls } from '../support/builtins.ts';
import { signedIn } from '../support/pages.ts';
import { answering, webhookReceiver } from '../support/receiver.ts';
import { testService } from '../support/service.ts';
import { draft } from '../support/specs.ts';

const secretsOf = ({ $ }) =>
  $('.secret input')
    .toArray()
    .map(({ attribs }) => attribs.value);
const nextOf = ({ $ }) => $('a:contains("Done")').attr('href');

test('every page of a new installation says what to do next', async () => {
  const person = await signedIn(await testService());
  const paths = (await person.open('/'))
    .$('.side nav a')
    .toArray()
    .map(({ attribs }) => attribs.href);
  expect(paths).toHaveLength(11);
  for (const path of paths) expect((await person.open(path)).text('.empty'), path).toMatch(/\w+ \w+/);
});

test('watches a provider of the catalog, then pauses and removes one of its sources', async () => {
  const service = await testService({ workers: false });
  const person = await signedIn(service);
  const timeline = await (await person.open('/providers')).press('Watch', { target: 'npm:stripe', since: '17.7.0' });
  expect(timeline.path).toBe('/providers/stripe');
  const source = await person.open(timeline.$('a[href^="/sources/"]').attr('href'));
  await source.press('Save', { paused: 'yes' });
  expect(await service.store.sources.list()).toMatchObject([{ since: '17.7.0', health: 'paused' }]);
  await source.press('Stop watching');
  expect(await service.store.sources.list()).toEqual([]);
});

test('a refused form says why, and keeps what was typed', async () => {
  const person = await signedIn(await testService({ workers: false }));
  const page = await (await person.open('/providers')).press('Watch', { target: 'gem:"acme"' });
  expect([page.status, page.text('[role=alert]')]).toEqual([400, expect.stringContaining('Cannot watch')]);
  expect(page.$('details[open] input[name=target]').val()).toBe('gem:"acme"');
});

test("hides the credentials in a source's address", async () => {
  const service = await testService({ workers: false });
  const location = 'http://ada:hunter2@127.0.0.1:9/notes?token=hunter2';
  const { id } = (await service.admin.post('/v1/sources', { provider: 'acme', kind: 'notes', location })).body;
  const person = await signedIn(service);
  for (const path of ['/sources', `/sources/${id}`, '/providers/acme', '/audit']) {
    const { status, source } = await person.open(path);
    expect([status, source]).toEqual([200, expect.not.stringContaining('hunter2')]);
  }
});

test('subscribes a repository, shows its token once, and follows its lag', async () => {
  shortenPolls();
  const service = await testService();
  const person = await signedIn(service);
  const shown = await (await person.open('/subscriptions')).press('Subscribe', {
    repository: 'acme/shop',
    providers: 'Acme, other,',
  });
  const [token] = secretsOf(shown);
  await service.publish(draft());
  await service.add(draft({ to: '3.0.0' }));
  const page = await person.open(nextOf(shown));
  expect(page.text()).toContain('1 event since');
  expect(page.source).not.toContain(token);
  await service.as(token).get('/v1/feed');
  await expect
    .poll(async () => (await person.open('/subscriptions')).text(), { timeout: 20_000 })
    .toContain('up to date');

  const links = secretsOf(await page.press('Make Atom and calendar links'));
  const [atom, calendar] = await Promise.all(links.map(async (link) => (await fetch(link)).text()));
  expect([atom, calendar]).toEqual([expect.stringContaining('<feed'), expect.stringContaining('BEGIN:VCALENDAR')]);
});

test('adds a webhook, tests it, rotates its secret, enables it again and replays a delivery', async () => {
  const [service, receiver] = [await testService(), await webhookReceiver()];
  const person = await signedIn(service);
  const subscription = await person.open(`/subscriptions/${(await service.subscribe()).id}`);
  const path = nextOf(await subscription.press('Add', { name: 'ci', url: receiver.url }));
  const [secret] = secretsOf(await (await person.open(path)).press('Rotate', { overlapHours: '0' }));
  expect((await (await person.open(path)).press('Send a test')).text('[role=status]')).toBe('The test arrived.');
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'webhook.test' });

  receiver.answer = answering(410);
  await service.publish(draft());
  await expect
    .poll(async () => (await person.open(path)).text('[aria-label=Webhooks]'), { timeout: 20_000 })
    .toContain('disabled');
  receiver.answer = answering(204);
  await (await (await person.open(path)).press('Enable')).press('Replay what it missed');
  await expect
    .poll(async () => (await person.open(`${path}?state=delivered`)).text(), { timeout: 20_000 })
    .toContain('changespec.verified');
  const log = await (await person.open(path)).press('Replay');
  const [, ...tries] = await receiver.received(4);
  expect(new Set(tries.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  expect(log.source).not.toContain('very-secret-path');
});

test('adds a team channel with its topics, and saves its settings without its URL', async () => {
  const [service, receiver] = [await testService(), await webhookReceiver()];
  const fields = { name: '#api', url: receiver.url, format: 'slack', topics: ['drafts'] };
  const page = await (await (await signedIn(service)).open('/webhooks')).press('Add', fields);
  await page.press('Save', { providers: 'acme' });
  expect(await service.store.webhooks.all()).toMatchObject([{ ...fields, providers: ['acme'] }]);
});

test("a reviewer sees the pages, and can do none of an admin's work", async () => {
  const service = await testService();
  const admin = await signedIn(service);
  const [token] = secretsOf(await (await admin.open('/tokens')).press('Create', { name: 'Ada', scope: 'reviewer' }));
  const reviewer = await signedIn(service, token);
  const page = await reviewer.open('/subscriptions');
  expect(page.$('main form[method=post]')).toHaveLength(0);
  page.$('form.member').attr('action', '/subscriptions');
  expect((await page.press('Sign out', { do: 'create', repository: 'acme/shop', providers: 'acme' })).status).toBe(403);
  expect((await page.press('Sign out', { do: 'constructor' })).status).toBe(400);
  expect((await reviewer.open('/tokens')).status).toBe(403);
  await (await admin.open('/tokens')).press('Revoke');
  expect((await reviewer.open('/')).path).toBe('/sign-in');
});
