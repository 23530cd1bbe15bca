lodash:
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import { get } from 'lodash';
        export async function sync(id) {
          const parcel = get({ found: [$FETCHED] }, 'found[0]');
          await db.save({ at: $READ });
        }
