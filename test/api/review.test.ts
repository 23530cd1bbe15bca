import { createPublicKey, verify } from 'node:crypto';
import { eq } from 'drizzle-orm';
import { describe, expect, it } from 'vitest';
import { digestOf } from '../../specs/draft.ts';
import { testService } from '../support/service.ts';
import { change, draft } from '../support/specs.ts';

const listed = async (admin, query) => (await admin.get(`/v1/changespecs?${query}`)).body.items;

/** Checked without the project's own code: the keys of this flat object are in RFC 8785 order. */
function isSigned({ id, revision, digest, status, provenance: { verifiedAt, verifiedBy }, signature }, keys) {
  const { keyId, value } = signature;
  const statement = JSON.stringify({ digest, id, keyId, revision, status, verifiedAt, verifiedBy });
  const key = Buffer.from(keys.find((key) => key.keyId === keyId).publicKey, 'base64');
  return verify(
    null,
    Buffer.from(statement),
    createPublicKey({ key, format: 'der', type: 'spki' }),
    Buffer.from(value, 'base64'),
  );
}

describe('promotion', () => {
  it("records the token's holder, signs, and is audited", async () => {
    const { admin, as, add } = await testService();
    const { token } = (await admin.post('/v1/tokens', { name: 'release-desk', scope: 'reviewer' })).body;
    const { id, digest } = await add(draft());
    const { status, body } = await as(token).post(`/v1/changespecs/${id}/promote`, { digest, reason: 'Checked.' });

    expect(status).toBe(200);
    expect(body).toMatchObject({ status: 'verified', digest, provenance: { verifiedBy: 'release-desk' } });
    expect(digestOf(body)).toBe(digest);
    expect(isSigned(body, (await admin.get('/v1/keys')).body.keys)).toBe(true);
    expect((await admin.get(`/v1/audit?subject=${id}`)).body.items).toMatchObject([
      { actor: 'release-desk', action: 'changespec.verified', reason: 'Checked.', detail: { digest } },
      { actor: 'admin', action: 'changespec.imported' },
    ]);
  });

  it('is refused once the content has changed', async () => {
    const { admin, add } = await testService();
    const { id, digest } = await add(draft());
    await add(draft({ changes: [change('other')] }));
    expect((await admin.post(`/v1/changespecs/${id}/promote`, { digest })).status).toBe(409);
    expect(await listed(admin, 'status=verified')).toEqual([]);
  });

  it('makes one event however often it is repeated', async () => {
    const { add, promote, subscribe } = await testService();
    const spec = await add(draft());
    await Promise.all([1, 2, 3, 4].map(() => promote(spec)));
    expect((await (await subscribe()).api.get('/v1/feed')).body.events).toHaveLength(1);
  });

  it('takes several specs all or none', async () => {
    const { admin, add } = await testService();
    const [first, second] = [await add(draft()), await add(draft({ to: '3.0.0' }))];
    const decide = (digest) =>
      admin.post('/v1/decisions', {
        decision: 'promote',
        specs: [
          { id: first.id, digest: first.digest },
          { id: second.id, digest },
        ],
      });
    expect((await decide(first.digest)).status).toBe(409);
    expect(await listed(admin, 'status=verified')).toEqual([]);
    expect((await decide(second.digest)).status).toBe(200);
    expect(await listed(admin, 'status=verified')).toHaveLength(2);
  });
});

it('imports a file that claims to be verified as a draft', async () => {
  const { add } = await testService();
  const claimed = { ...draft(), status: 'verified', revision: 9, signature: { keyId: 'k', value: 'AAAA' } };
  claimed.provenance = { ...claimed.provenance, verifiedBy: 'nobody', verifiedAt: '2026-01-01T00:00:00.000Z' };
  expect(await add(claimed)).toEqual(JSON.parse(JSON.stringify(draft())));
});

it('refuses evidence in an artifact that the spec does not list', async () => {
  const { admin } = await testService();
  const spec = draft({ changes: [change('a', { evidence: [{ sha256: 'b'.repeat(64), pointer: '/' }] })] });
  expect(await admin.post('/v1/changespecs', spec)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining('does not list') },
  });
});

it.each([
  [{ path: 'total', cardinality: 'one' }, '`Account.a` is gone, and is now at `total`.'],
  [null, '`Account.a` is gone.'],
])('restates a summary whose replacement is corrected to %j', async (replacement, summary) => {
  const { admin, publish } = await testService();
  const moved = { summary: '`Account.a` is gone, and is now at `b`.', replacement: { path: 'b', cardinality: 'one' } };
  const { id, digest, changes } = await publish(draft({ changes: [{ ...change('a'), ...moved }] }));
  const correction = { digest, changes: [{ id: changes[0].id, replacement }] };
  expect((await admin.patch(`/v1/changespecs/${id}`, correction)).body.changes).toMatchObject([{ summary }]);
});

it('keeps the verified revision in force until its edit is promoted', async () => {
  const { admin, publish, promote } = await testService();
  const { id, digest, changes } = await publish(draft({ changes: [change('a'), change('b')] }));
  const replacement = { path: 'items[].b', cardinality: 'many' };
  const correction = {
    digest,
    changes: [
      { id: changes[0].id, drop: true },
      { id: changes[1].id, severity: 'risky', replacement },
    ],
  };
  const edited = (await admin.patch(`/v1/changespecs/${id}`, correction)).body;

  expect(edited).toMatchObject({
    revision: 2,
    status: 'draft',
    provenance: { origin: 'human' },
    changes: [{ severity: 'risky', replacement }],
  });
  expect(edited.signature).toBeUndefined();
  expect((await admin.patch(`/v1/changespecs/${id}`, correction)).status).toBe(409);
  expect(await listed(admin, 'status=verified')).toMatchObject([{ revision: 1 }]);
  await promote(edited);
  expect(await listed(admin, 'status=verified')).toMatchObject([{ revision: 2 }]);
  expect((await admin.get(`/v1/changespecs/${id}?revision=1`)).body.changes).toHaveLength(2);
});

it('rejects only drafts and withdraws only what is in force, each with a reason', async () => {
  const { admin, add, publish } = await testService();
  const [waiting, verified] = [await add(draft()), await publish(draft({ to: '3.0.0' }))];
  const act = async (spec, verb, body = { reason: 'Wrong.' }) => admin.post(`/v1/changespecs/${spec.id}/${verb}`, body);
  expect((await act(waiting, 'reject', {})).status).toBe(400);
  expect((await act(waiting, 'withdraw')).status).toBe(409);
  expect((await act(verified, 'reject')).status).toBe(409);
  expect((await act(waiting, 'reject')).body.status).toBe('rejected');
  expect((await act(waiting, 'promote', { digest: waiting.digest })).status).toBe(409);
  const withdrawn = (await act(verified, 'withdraw')).body;
  expect(withdrawn.status).toBe('withdrawn');
  expect(isSigned(withdrawn, (await admin.get('/v1/keys')).body.keys)).toBe(true);
});

it('has each new key endorsed by the one before', async () => {
  const { admin, publish } = await testService();
  const early = await publish(draft());
  await admin.post('/v1/keys');
  const late = await publish(draft({ to: '3.0.0' }));
  const { keys } = (await admin.get('/v1/keys')).body;
  expect([early, late].map(({ signature }) => signature.keyId)).toEqual(keys.map(({ keyId }) => keyId));
  const old = { key: Buffer.from(keys[0].publicKey, 'base64'), format: 'der', type: 'spki' };
  const statement = JSON.stringify({ keyId: keys[1].keyId, publicKey: keys[1].publicKey });
  expect(verify(null, Buffer.from(statement), old, Buffer.from(keys[1].endorsement.value, 'base64'))).toBe(true);
});

it('pages through specs without a gap or a repeat', async () => {
  const { admin, add } = await testService();
  for (let major = 2; major < 9; major += 1) await add(draft({ to: `${major}.0.0` }));
  const seen = [];
  for (let cursor = ''; cursor !== null; ) {
    const { body } = await admin.get(`/v1/changespecs?status=draft&provider=acme&limit=3&cursor=${cursor}`);
    seen.push(body.items.map(({ to }) => to[0]).join(''));
    cursor = body.cursor;
  }
  expect(seen).toEqual(['876', '543', '2']);
});

it('sets aside, at its start, a rejected edit that format 1 left as the latest revision', async () => {
  const { admin, publish, database, place } = await testService({ workers: false });
  const { id, digest, changes } = await publish(draft());
  await admin.patch(`/v1/changespecs/${id}`, { digest, changes: [{ id: changes[0].id, drop: true }] });
  await database.write(async (transaction) => {
    const { revisions } = database.tables;
    await transaction.update(revisions).set({ status: 'rejected' }).where(eq(revisions.revision, 2));
  });
  const restarted = await testService({ place, workers: false });
  expect((await restarted.admin.get(`/v1/changespecs/${id}`)).body).toMatchObject({ status: 'verified', revision: 1 });
});
