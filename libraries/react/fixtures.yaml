react:
  - files:
      sync.tsx: |
        import { cache } from 'react';
        const load = cache(async (id) => $FETCHED);
        export async function sync(id) {
          const parcel = await load(id);
          return <time>{$READ}</time>;
        }
