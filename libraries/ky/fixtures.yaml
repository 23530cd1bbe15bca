ky:
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import ky from 'ky';
        const api = ky.create({ prefixUrl: '$API' });
        export async function sync(id) {
          const parcel = await api.get(`parcels/${id}`).json();
          await db.save({ at: $READ });
        }
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import got from 'got';
        export async function sync(id) {
          const parcel = (await got(`$API/parcels/${id}`, { responseType: 'json' })).body;
          await db.save({ at: $READ });
        }
