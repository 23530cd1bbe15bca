superagent:
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import superagent from 'superagent';
        export async function sync(id) {
          const parcel = (await superagent.get(`$API/parcels/${id}`).set('Accept', 'application/json')).body;
          await db.save({ at: $READ });
        }
