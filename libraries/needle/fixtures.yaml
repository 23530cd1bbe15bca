needle:
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import needle from 'needle';
        export async function sync(id) {
          const parcel = (await needle('get', `$API/parcels/${id}`)).body;
          await db.save({ at: $READ });
        }
