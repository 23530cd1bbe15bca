import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../platform/hash.ts';

export async function listAll(store) {
  const listed = [];
  for await (const artifact of store.list()) listed.push(artifact);
  return listed;
}

/** What every artifact store does. `open()` gives an empty `store`, and `overwrite(key, blob)` to write behind its back. */
export function artifactContract(name, open) {
  const bytes = Buffer.from('{"openapi":"3.1.0"} ☃'.repeat(100));
  const hash = sha256(bytes);
  const key = `${hash.slice(0, 2)}/${hash}.gz`;

  describe(`${name}: the artifact store contract`, () => {
    it.each([
      ['text', bytes],
      ['nothing', Buffer.alloc(0)],
      ['a gzip file', gzipSync(bytes)],
      ['megabytes of noise', randomBytes(3_000_000)],
    ])('gives back %s under its SHA-256', async (_kind, content) => {
      const { store } = await open();
      expect(await store.put(content)).toBe(sha256(content));
      expect(content.equals(await store.get(sha256(content)))).toBe(true);
    });

    it('keeps one copy of bytes that are put many times at once', async () => {
      const { store } = await open();
      await Promise.all(Array.from({ length: 8 }, () => store.put(bytes)));
      expect(await listAll(store)).toEqual([{ sha256: hash, storedAt: expect.any(Date) }]);
    });

    it('says that an artifact is missing, before it is put and after it is deleted', async () => {
      const { store } = await open();
      expect(await listAll(store)).toEqual([]);
      expect(await store.has(hash)).toBe(false);
      await store.put(bytes);
      expect(await store.has(hash)).toBe(true);
      await store.delete(hash);
      await store.delete(hash);
      await expect(store.get(hash)).rejects.toMatchObject({ problem: 'missing', kind: 'not-found' });
    });

    it.each([
      ['cut short', gzipSync(bytes).subarray(0, 30)],
      ['emptied', Buffer.alloc(0)],
      ['swapped for other bytes', gzipSync('other')],
    ])('says that a copy that was %s is damaged, and repairs it when it is put again', async (_kind, blob) => {
      const { store, overwrite } = await open();
      await store.put(bytes);
      await overwrite(key, blob);
      await expect(store.get(hash)).rejects.toMatchObject({ problem: 'damaged', sha256: hash });
      await store.put(bytes);
      expect(await store.get(hash)).toEqual(bytes);
    });

    it('spares an artifact that was stored since the cut-off', async () => {
      const { store } = await open();
      await store.put(bytes);
      await store.delete(hash, { storedBefore: new Date(Date.now() - 60_000) });
      expect(await store.has(hash)).toBe(true);
      await store.delete(hash, { storedBefore: new Date(Date.now() + 60_000) });
      expect(await store.has(hash)).toBe(false);
    });

    it('does not list what is not an artifact', async () => {
      const { store, overwrite } = await open();
      await store.put(bytes);
      await overwrite(`${hash.slice(0, 2)}/notes.txt`, bytes);
      expect(await listAll(store)).toHaveLength(1);
    });

    it('refuses a name that is not a hash', async () => {
      const { store } = await open();
      await expect(store.get('../other')).rejects.toMatchObject({ kind: 'input' });
    });
  });
}
