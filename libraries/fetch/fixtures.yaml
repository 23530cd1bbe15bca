fetch:
  - framework: fetch
    answers: 202
    files:
      worker.ts: |
        import { db } from 'some-orm';
        Deno.serve(async (request) => {
          const event = await request.json();
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          return new Response('ok', { status: 202 });
        });
  - files:
      sync.ts: |
        import { db } from 'some-orm';
        import send from 'node-fetch';
        const fetch = send;
        export async function sync(id) {
          const parcel = $FETCHED;
          await db.save({ at: $READ });
        }
