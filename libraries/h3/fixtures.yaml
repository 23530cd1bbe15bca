h3:
  - framework: "h3"
    files:
      server/api/hook.post.ts: |
        import { db } from 'some-orm';
        export default defineEventHandler(async (incoming) => {
          const event = await readBody(incoming);
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
          return { ok: true };
        });
  - framework: "h3"
    files:
      hook.ts: |
        import { db } from 'some-orm';
        import { eventHandler, readRawBody } from 'h3';
        export default eventHandler(async (incoming) => {
          const event = JSON.parse(await readRawBody(incoming));
          if (event.type === 'parcel.shipped') {
            const parcel = event.data;
            await db.save({ at: $READ });
          }
        });
