import { expect, test } from 'vitest';
import { addRelease, signedIn } from '../support/pages.ts';
import { testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

async function reviewing() {
  const service = await testService();
  const { sdk, notes } = await addRelease(service);
  const { token } = (await service.admin.post('/v1/tokens', { name: 'Ada', scope: 'reviewer' })).body;
  const person = await signedIn(service, token);
  const stored = () => Promise.all([sdk, notes].map(({ id }) => service.store.specs.get(id)));
  return { service, sdk, notes, person, stored, page: await person.open(`/specs/${notes.id}`) };
}

const buttonOf = ({ $ }, name, action) => $(`.fact:contains("${name}") [value=${action}]`).first();

test('the queue has one item for a release, breaking first', async () => {
  const { service, person } = await reviewing();
  await service.add(draft({ from: '2.0.0', to: '2.1.0', changes: [change('note', { severity: 'info' })] }));
  const { $ } = await person.open('/');
  expect(
    $('.item .title > a')
      .toArray()
      .map((link) => $(link).text()),
  ).toEqual(['acme 1.0.0 → 2.0.0', 'acme 2.0.0 → 2.1.0']);
  expect($('.item .flag').text()).toBe('1 not in the notes');
  expect((await person.open('/?severity=breaking')).$('.item')).toHaveLength(1);
});

test("shows each fact once beside the provider's words, and flags the break that they leave out", async () => {
  const { page, person } = await reviewing();
  expect(page.$('.fact')).toHaveLength(3);
  expect(page.text('#item-0 .finding')).toContain('Account.balance was removed.');
  expect(page.text('#item-0 .words blockquote')).toBe('Remove balance from Account');
  expect(page.text('#item-1 .words')).toContain('Not mentioned in the notes');
  const flagged = await person.open(page.$('a.flag').attr('href'));
  expect(flagged.text('.fact .summary')).toBe('Account.owner_id was removed.');
});

test("promotes a whole release in one step, in the reviewer's name", async () => {
  const { page, stored } = await reviewing();
  const after = await page.press('Promote');
  expect(after.text('[role=status]')).toBe('Promoted acme 1.0.0 → 2.0.0.');
  expect(await stored()).toMatchObject(Array(2).fill({ status: 'verified', provenance: { verifiedBy: 'Ada' } }));
});

test('promotes nothing if any of the content changed after it was shown', async () => {
  const { service, sdk, page, stored } = await reviewing();
  await service.admin.patch(`/v1/changespecs/${sdk.id}`, {
    digest: sdk.digest,
    changes: [{ id: sdk.changes[1].id, drop: true }],
  });
  const refused = await page.press('Promote');
  expect(refused.status).toBe(409);
  expect(refused.$('.fact')).toHaveLength(2);
  expect((await page.press(buttonOf(page, 'balance', 'drop'))).status).toBe(409);
  expect(await stored()).toMatchObject([
    { status: 'draft', revision: 2 },
    { status: 'draft', revision: 1 },
  ]);
});

test('a source that arrives after the page was shown stays a draft, and is pointed out', async () => {
  const { service, page } = await reviewing();
  const late = await service.add(draft({ kind: 'pypi' }));
  expect((await page.press('Promote')).text('[role=status]')).toContain('still has a draft');
  expect((await service.store.specs.get(late.id)).status).toBe('draft');
});

test('rejects only with a reason, which the audit log keeps', async () => {
  const { page, person, stored } = await reviewing();
  expect((await page.press('Reject', { reason: '  ' })).text('[role=alert]')).toBe('A rejection needs a reason.');
  await page.press('Reject', { reason: 'Published by mistake' });
  expect(await stored()).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
  expect((await person.open('/audit')).text()).toContain('Published by mistake');
});

test('decides on several releases from the queue', async () => {
  const { service, person } = await reviewing();
  await service.add(draft({ provider: 'other' }));
  const queue = await person.open('/');
  expect((await queue.press('Promote selected')).text('[role=alert]')).toContain('Nothing is selected');
  const seen = queue
    .$('[name=seen]')
    .toArray()
    .map(({ attribs }) => attribs.value);
  expect((await queue.press('Promote selected', { seen })).text('[role=status]')).toBe(
    'Promoted 2 releases: acme 1.0.0 → 2.0.0, acme 1.0.0 → 2.0.0.',
  );
  expect((await service.admin.get('/v1/changespecs?status=verified')).body.items).toHaveLength(3);
});

test('corrects a fact in every source that tells of it', async () => {
  const { page, stored } = await reviewing();
  await page.press(buttonOf(page, 'balance', 'correct'), { severity: 'risky', replacement: 'balances[].amount' });
  const corrected = { severity: 'risky', replacement: { path: 'balances[].amount', cardinality: 'many' } };
  for (const { changes } of await stored())
    expect(changes.find(({ target }) => target.name === 'balance')).toMatchObject(corrected);
});

test('saving a form as it was makes no revision', async () => {
  const { page, stored } = await reviewing();
  expect((await page.press(buttonOf(page, 'balance', 'correct'))).text('[role=status]')).toBe('Nothing was changed.');
  expect(await stored()).toMatchObject([{ revision: 1 }, { revision: 1 }]);
});

test('drops several facts at once, and keeps the earlier revision readable', async () => {
  const { page, person, sdk, stored } = await reviewing();
  const fact = page
    .$('[form=corrections]')
    .toArray()
    .slice(0, 2)
    .map(({ attribs }) => attribs.value);
  await page.press('Drop selected', { fact });
  expect((await stored()).map(({ changes }) => changes.map(({ target }) => target.name))).toEqual([[], ['limit']]);
  const earlier = await person.open(`/specs/${sdk.id}?revision=1`);
  expect(earlier.$('.fact')).toHaveLength(2);
  expect(earlier.text('main form[method=post] button')).toBe('Restore as a draft');
});

test('dropping a finding spares an entry of the notes that tells of more', async () => {
  const service = await testService();
  const prose = { target: { kind: 'other' }, action: 'changed', summary: 'Accounts lose `owner_id`, and much else.' };
  const sdk = await service.add(draft({ changes: [change('owner_id')] }));
  const notes = await service.add(draft({ kind: 'notes', from: null, changes: [change('', prose)] }));
  const page = await (await signedIn(service)).open(`/specs/${sdk.id}`);
  await page.press(buttonOf(page, 'was removed', 'drop'));
  expect((await service.store.specs.get(sdk.id)).changes).toEqual([]);
  expect((await service.store.specs.get(notes.id)).revision).toBe(1);
});

test('withdraws a release that is in force', async () => {
  const { page, person, stored } = await reviewing();
  await page.press('Promote');
  await (await person.open(page.path)).press('Withdraw', { reason: 'Rolled back' });
  expect(await stored()).toMatchObject([{ status: 'withdrawn' }, { status: 'withdrawn' }]);
});

test('shows thousands of changes a page at a time, and filters them all', async () => {
  const service = await testService();
  const changes = Array.from({ length: 3000 }, (_, index) =>
    change(`field_${index}`, { severity: index % 2 ? 'info' : 'breaking' }),
  );
  const { id } = await service.add(draft({ changes }));
  const person = await signedIn(service);
  const last = await person.open(`/specs/${id}?show=info&page=99`);
  expect(last.$('.fact')).toHaveLength(100);
  expect(last.text('.pager')).toContain('Page 15 of 15');
  expect((await person.open(`/specs/${id}?q=account.FIELD_2999`)).text('.summary')).toBe(
    'Account.field_2999 was removed.',
  );
});

test('opens evidence at its line, and offers the artifact only as a download', async () => {
  const { page, person } = await reviewing();
  const evidence = await person.open(page.$('[data-evidence]').attr('href'));
  expect(evidence.text('[data-number=3] mark')).toBe('- Remove `balance` from `Account`');
  const { headers } = await person.open(evidence.$('[download]').attr('href'));
  expect(headers.get('content-type')).toBe('application/octet-stream');
});

test.each([
  '/specs/none',
  '/specs/none/evidence',
  '/providers/none',
  '/sources/none',
  '/webhooks/none',
  '/subscriptions/%00',
])('answers %s with a page that says what is missing', async (path) => {
  const page = await (await signedIn(await testService())).open(path);
  expect([page.status, page.text()]).toEqual([404, expect.stringContaining('There is no')]);
});
