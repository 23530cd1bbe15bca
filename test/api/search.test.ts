import { expect, test } from 'vitest';
import { signedIn } from '../support/pages.ts';
import { testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

const search = async ({ admin }, query) => (await admin.get(`/v1/search?${new URLSearchParams(query)}`)).body;

test.each([
  ['ACCOUNT.balance', ['balance']],
  ['`owner_id` removed', ['owner_id']],
  ['größe', ['GRÖßE']],
  ['"net" 100%', ['rate']],
  ['owner%id', []],
  ['balance owner_id', []],
  ['severity', []],
])('finds %j', async (q, names) => {
  const service = await testService();
  const changes = [
    change('balance'),
    change('owner_id'),
    change('GRÖßE'),
    change('rate', { summary: 'Now "net" of 100%.' }),
  ];
  await service.add(draft({ changes }));
  const { items } = await search(service, { q });
  expect(items.flatMap(({ changes }) => changes.map(({ target }) => target.name))).toEqual(names);
});

test('pages through the latest revisions, newest first, of one provider or all', async () => {
  const service = await testService();
  for (let minor = 0; minor < 23; minor++) await service.add(draft({ to: `2.${minor}.0` }));
  const { id, digest, changes } = await service.add(draft({ provider: 'other' }));
  await service.admin.patch(`/v1/changespecs/${id}`, { digest, changes: [{ id: changes[0].id, drop: true }] });
  const first = await search(service, { q: 'balance' });
  const second = await search(service, { q: 'balance', cursor: first.cursor });
  expect(first.items).toHaveLength(20);
  expect(second).toMatchObject({ items: ['2.2.0', '2.1.0', '2.0.0'].map((to) => ({ head: { to } })), cursor: null });
  expect((await search(service, { q: 'balance', provider: 'other' })).items).toEqual([]);
});

test('lists each coming sunset once, soonest first, and none that has passed or was rejected', async () => {
  const service = await testService();
  const ending = (name, sunsetOn) => change(name, { action: 'deprecated', sunsetOn });
  await service.publish(draft({ changes: [ending('late', '2999-01-01'), ending('past', '2001-01-01')] }));
  await service.add(draft({ kind: 'notes', changes: [ending('late', '2999-01-01'), ending('soon', '2998-01-01')] }));
  const { id } = await service.add(draft({ to: '3.0.0', changes: [ending('wrong', '2997-01-01')] }));
  await service.admin.post(`/v1/changespecs/${id}/reject`, { reason: 'Misread' });
  const { items } = (await service.admin.get('/v1/sunsets')).body;
  expect(items.map(({ change, head }) => `${change.target.name} ${head.status}`)).toEqual([
    'soon draft',
    'late verified',
  ]);

  const person = await signedIn(service);
  const linked = await person.open((await person.open('/sunsets')).$('tbody a.subtle').attr('href'));
  expect(linked.text('.fact')).toContain('Stops working on 2998-01-01');
  expect(linked.$('.fact')).toHaveLength(1);
});

test('a sunset that is moved or called off shows once, and a draft cannot overrule a verified date', async () => {
  const service = await testService();
  const ending = (name, sunsetOn) => change(name, { action: 'deprecated', sunsetOn });
  const calledOff = change('b', { rule: 'sunset-withdrawn', action: 'changed', before: '2998-02-02' });
  await service.publish(draft({ changes: ['a', 'b', 'c'].map((name) => ending(name, '2998-02-02')) }));
  const later = [
    await service.add(draft({ to: '3.0.0', changes: [ending('a', '2999-01-01')] })),
    await service.add(draft({ to: '4.0.0', changes: [calledOff] })),
    await service.add(draft({ to: '5.0.0', changes: [ending('c', '2001-01-01')] })),
  ];
  const shown = async () => (await service.admin.get('/v1/sunsets')).body.items;
  expect(await shown()).toMatchObject(
    ['2999-01-01', null, '2001-01-01'].map((on) => ({ on: '2998-02-02', disputed: { on } })),
  );
  const page = await (await signedIn(service)).open('/sunsets');
  expect(page.text('tbody')).toMatch(/A draft moves it to 2999-01-01.*A draft calls it off/);
  for (const spec of later) await service.promote(spec);
  expect((await shown()).map(({ on, disputed }) => [on, disputed])).toEqual([['2999-01-01', undefined]]);
});
