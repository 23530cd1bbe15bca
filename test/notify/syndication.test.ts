import { parseAtomFeed } from 'feedsmith';
import ICAL from 'ical.js';
import { expect, test } from 'vitest';
import { testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';
import { withdraw } from './steps.ts';

async function reader() {
  const service = await testService({ workers: false });
  const subscription = await service.subscribe({ repository: 'acme/<shop>; &co', providers: ['acme', 'other'] });
  const links = (await subscription.api.post('/v1/subscriptions/self/read-key')).body;
  const text = async (url) => (await fetch(url)).text();
  async function events() {
    const calendar = new ICAL.Component(ICAL.parse(await text(links.calendarUrl)));
    return calendar.getAllSubcomponents('vevent').map((event) => new ICAL.Event(event));
  }
  return { service, subscription, links, text, events };
}

const sunset = (name, sunsetOn, more = {}) => change(name, { action: 'deprecated', sunsetOn, ...more });

test("the Atom feed has the subscription's events, newest first, with others' text as text", async () => {
  const { service, links, text } = await reader();
  const summary = '</summary><script>x</script> & \u0001\uffff😀';
  const spec = await service.publish(draft({ changes: [change('x', { summary })] }));
  await service.publish(draft({ provider: 'unfollowed' }));
  await service.add(draft({ to: '3.0.0' }));
  await service.publish(draft({ provider: 'other', name: 'other' }));
  await withdraw(service, spec, 'Wrong.');
  const feed = parseAtomFeed(await text(links.atomUrl));
  expect(feed.title.value).toBe('Upstream changes for acme/<shop>; &co');
  expect(feed.entries.map(({ title }) => title.value)).toEqual([
    'Withdrawn: acme 1.0.0 → 2.0.0',
    'Verified: other 1.0.0 → 2.0.0',
    'Verified: acme 1.0.0 → 2.0.0',
  ]);
  expect(new Set(feed.entries.map(({ id }) => id)).size).toBe(3);
  expect(feed.entries[2].summary.value).toBe('</summary><script>x</script> & 😀 (acme · 1 breaking)');
  expect(feed.entries[2].links[0].href).toBe(`${service.url}/specs/${spec.id}`);
});

test('the calendar has one all-day event for each provider and day, from verified specs only', async () => {
  const { service, links, text, events } = await reader();
  expect(await events()).toEqual([]);
  const summary = `a,b;c\\d\r\nEND:VEVENT ${'é😀'.repeat(30)}`;
  const changes = [
    sunset('a', '2031-03-01'),
    sunset('b', '2031-03-01'),
    sunset('c', '2031-12-31', { summary }),
    change(),
  ];
  const spec = await service.publish(draft({ changes }));
  await service.add(draft({ to: '3.0.0', changes: [sunset('d', '2032-01-01')] }));
  expect((await events()).map((event) => [event.summary, `${event.startDate}`, `${event.endDate}`])).toEqual([
    ['acme sunset: a and 1 more', '2031-03-01', '2031-03-02'],
    [`acme sunset: ${summary.replace('\r\n', ' ')}`, '2031-12-31', '2032-01-01'],
  ]);
  const lines = (await text(links.calendarUrl)).split('\r\n');
  expect(lines.filter((line) => Buffer.byteLength(line) > 75 || /[\n\ufffd]/.test(line))).toEqual([]);
  await withdraw(service, spec);
  expect(await events()).toEqual([]);
});

test('a postponed sunset shows only on its new date, even where the postponement is below the severity', async () => {
  const { service, subscription, events } = await reader();
  await service.admin.patch(`/v1/subscriptions/${subscription.id}`, { minSeverity: 'risky' });
  const postponed = sunset('a', '2031-09-01', { severity: 'info' });
  await service.publish(draft({ to: '3.0.0', releasedOn: '2030-06-01', changes: [postponed] }));
  await service.publish(draft({ releasedOn: '2030-01-01', changes: [sunset('a', '2031-03-01')] }));
  expect((await events()).map(({ startDate }) => `${startDate}`)).toEqual(['2031-09-01']);
});

test('a poll is answered 304 until the feed or the filter changes', async () => {
  const { service, subscription, links } = await reader();
  const headers = { 'if-none-match': (await fetch(links.atomUrl)).headers.get('etag') };
  await service.add(draft());
  expect((await fetch(links.atomUrl, { headers })).status).toBe(304);
  await service.admin.patch(`/v1/subscriptions/${subscription.id}`, { includeDrafts: true });
  expect(await (await fetch(links.atomUrl, { headers })).text()).toContain('Draft, not yet verified');
});

test('a read key is no token, a token is no read key, and rotating or revoking ends it', async () => {
  const { service, subscription, links } = await reader();
  const statusOf = async (url) => (await fetch(url)).status;
  expect((await service.as(links.key).get('/v1/feed')).status).toBe(401);
  expect(await statusOf(links.atomUrl.replace(links.key, subscription.token))).toBe(403);
  const path = `/v1/subscriptions/${subscription.id}/read-key`;
  expect((await (await service.subscribe()).api.post(path)).status).toBe(403);
  const next = (await service.admin.post(path)).body;
  expect([await statusOf(links.atomUrl), await statusOf(links.calendarUrl), await statusOf(next.atomUrl)]).toEqual([
    403, 403, 200,
  ]);
  await service.admin.delete(path);
  expect(await statusOf(next.calendarUrl)).toBe(403);
});
