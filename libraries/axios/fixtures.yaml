axios:
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import axios from 'axios';
        const api = axios.create({ baseURL: '$API' });
        export async function sync(id) {
          const parcel = (await api.get(`/parcels/${id}`)).data;
          await db.save({ at: $READ });
        }
